const BASE = "https://shop.invalid";
/** The API and Remix's own addresses, which answer with data where a person expects a page. */
const DATA = /^\/(api|__manifest)(\/|$)|\.data$/;
/** The end of a download's or a look-up's address. What comes before it is a page. */
const DOWNLOAD = /\/(export(\/.*)?|result|user-search)\/?$/;

/** `target` if it is a page of this site, so that a link to us cannot forward a user elsewhere. */
export function safeRedirect(target: string | null | undefined, fallback = "/home"): string {
  if (!target?.startsWith("/") || !URL.canParse(target, BASE)) return fallback;
  const url = new URL(target, BASE);
  // "/.//evil.example" resolves here, to a path that a browser would then read as a host.
  if (url.origin !== BASE || url.pathname.startsWith("//")) return fallback;
  if (DATA.test(url.pathname) || url.searchParams.has("_data")) return fallback;
  return (url.pathname.replace(DOWNLOAD, "") || fallback) + url.search;
}

/** Where a screen of signing in leads in the end. */
export function destinationOf(request: Request): string {
  return safeRedirect(new URL(request.url).searchParams.get("redirect"));
}

/** The address of a screen of signing in that leads on to `destination`. */
export function leadingTo(screen: string, destination: string, query: Record<string, string> = {}): string {
  const params = new URLSearchParams(query);
  if (destination !== "/home") params.set("redirect", destination);
  return params.size > 0 ? `${screen}?${params}` : screen;
}

export function isDownload(pathname: string): boolean {
  return DOWNLOAD.test(pathname);
}
