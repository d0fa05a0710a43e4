import { data, type LoaderFunctionArgs } from "@remix-run/cloudflare";
import { Links, Meta, Outlet, Scripts, type ShouldRevalidateFunction } from "@remix-run/react";
import { type ReactElement, type ReactNode, useContext, useEffect } from "react";
import { getShopInfo } from "#domain/people/shop-settings";
import { takeFlash } from "./http/flash.server";
import { pageLook } from "./layout/look.server";
import { PageContext } from "./layout/page-context";
import { pageTitle, type RootData, useRootData } from "./layout/root-data";
import { ScrollPosition } from "./layout/scroll-position";
import { Stylesheet } from "./layout/stylesheet";
import { useSignOutHash } from "./live/use-session-end";
import { signedInReferrer } from "./sign-in/sign-in-prompt.server";
import { ErrorView } from "./ui/error-view";
import { Logo } from "./ui/logo";
import { NavigationStatus } from "./ui/navigation-status";

export const meta = pageTitle("Data bundles");

export async function loader({ request, context }: LoaderFunctionArgs) {
  const { flash, headers } = takeFlash(request);
  const info = await getShopInfo(context.shop);
  return data<RootData>(
    {
      flash,
      shopName: info.name,
      footerCredit: info.footerCredit,
      look: pageLook(info),
      referrer: signedInReferrer(request),
    },
    { headers },
  );
}

/** A live update must neither clear the flash message nor take one meant for another tab. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ currentUrl, nextUrl, formMethod }) =>
  formMethod !== undefined || currentUrl.href !== nextUrl.href;

/** After a reload, Back changes only the address until the router has started, so it has to load the page. */
const reloadOnEarlyBack =
  "{const at=()=>location.pathname+location.search,first=at();onpopstate=()=>at()==first||location.reload()}";

export function Layout({ children }: { children: ReactNode }): ReactElement {
  const { seed, nonce, requestId } = useContext(PageContext);
  const { look } = useRootData();
  useEffect(() => {
    // The router has started, which ends `reloadOnEarlyBack`.
    window.onpopstate = null;
  }, []);
  return (
    <html lang="en-GH" data-seed={seed} data-request-id={requestId()}>
      <head>
        <meta charSet="utf-8" />
        <meta
          name="viewport"
          content="width=device-width, initial-scale=1, interactive-widget=resizes-content"
        />
        <meta name="description" content="Buy MTN, Telecel and AirtelTigo data bundles from your wallet." />
        <meta name="theme-color" content="#ffffff" media="(prefers-color-scheme: light)" />
        <meta name="theme-color" content="#141e22" media="(prefers-color-scheme: dark)" />
        <link rel="icon" href={look.favicon ?? "/favicon.svg"} />
        <link rel="manifest" href={look.manifest ?? "/manifest.webmanifest"} />
        <link rel="apple-touch-icon" href={look.touchIcon ?? "/icons/maskable.png"} />
        <Meta />
        <Stylesheet />
        <Links />
        {look.css && <style nonce={nonce} dangerouslySetInnerHTML={{ __html: look.css }} />}
        <script
          nonce={nonce}
          suppressHydrationWarning
          dangerouslySetInnerHTML={{ __html: reloadOnEarlyBack }}
        />
      </head>
      <body>
        <NavigationStatus />
        {children}
        <ScrollPosition nonce={nonce} />
        <Scripts nonce={nonce} />
      </body>
    </html>
  );
}

export default function App(): ReactElement {
  useSignOutHash();
  return <Outlet />;
}

export function ErrorBoundary(): ReactElement {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-6 p-4">
      <p className="flex items-center gap-2.5 text-lg font-bold">
        <Logo />
        {useRootData().shopName}
      </p>
      <ErrorView />
    </main>
  );
}
