import { defineConfig } from "@playwright/test";
import { findChromium } from "./cli/checkout/chromium";

/** Chromium obeys only the last `--disable-features`, so ours repeats what we need of Playwright's own. */
const DISABLED_FEATURES = [
  // Playwright relies on these being off.
  ...[
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "DestroyProfileOnBrowserClose",
  ],
  ...[
    "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
    "TcpPortRandomizationWin",
  ],
  // These look for other hosts.
  ...[
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
  ],
  // Each context would start two more processes: one for the address bar's menus, and a spare.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"],
  // Each page load would rebuild its frame.
  "RenderDocument",
];

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/support/build-first.ts",
  // Each worker runs a shop of its own.
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Generous, so that a busy machine makes a test slow and never makes it fail.
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 360, height: 740 },
    locale: "en-GH",
    timezoneId: "Africa/Accra",
    // A page that a service worker answers is hidden from `page.route` and from the byte count.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: await findChromium(),
      // The tests talk only to the shop, and so should the browser.
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--disable-gpu",
        "--no-first-run",
        // Fewer processes to start and to talk to. Contexts still share nothing.
        "--in-process-gpu",
        "--disable-site-isolation-trials",
        "--renderer-process-limit=1",
        `--disable-features=${DISABLED_FEATURES.join(",")}`,
      ],
    },
  },
});
