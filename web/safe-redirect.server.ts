const BASE = "https://shop.invalid";

/** `target` if it is a path of this site, so that a link to us cannot forward a user elsewhere. */
export function safeRedirect(target: string | null | undefined, fallback = "/home"): string {
  if (!target?.startsWith("/") || !URL.canParse(target, BASE)) return fallback;
  const url = new URL(target, BASE);
  // "/.//evil.example" resolves here, to a path that a browser would then read as a host.
  if (url.origin !== BASE || url.pathname.startsWith("//")) return fallback;
  return url.pathname + url.search;
}
