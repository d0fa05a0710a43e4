import { RemixBrowser } from "@remix-run/react";
import { StrictMode, startTransition } from "react";
import { hydrateRoot } from "react-dom/client";
import { keepOfflinePage } from "./layout/offline-page";
import { PageContext, type PageFacts } from "./layout/page-context";
import { STYLES_ID } from "./layout/stylesheet";
import { lastFailedRequestId, surviveLostConnections } from "./remix-internals/connection";
import { holdReloadsUntilReachable } from "./remix-internals/hold-reloads";
import { decodePageData } from "./remix-internals/page-data";

const { seed = "", requestId = "" } = document.documentElement.dataset;
const page: PageFacts = {
  seed,
  nonce: document.querySelector<HTMLElement>("script[nonce]")?.nonce ?? "",
  requestId: () => lastFailedRequestId() ?? requestId,
  // Read back from the page, so that the CSS is not downloaded inside a script as well.
  css: document.getElementById(STYLES_ID)?.textContent ?? "",
};

surviveLostConnections();
holdReloadsUntilReachable();
keepOfflinePage();
decodePageData().then(() => startTransition(hydrate));

function hydrate(): void {
  hydrateRoot(
    document,
    <StrictMode>
      <PageContext.Provider value={page}>
        <RemixBrowser />
      </PageContext.Provider>
    </StrictMode>,
  );
}
