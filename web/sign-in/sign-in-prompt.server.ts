import { dayMs } from "#values/dates";
import { sessionCookieName } from "#values/live";
import { clearCookie, readCookie, writeCookie } from "../http/cookies.server";
import { destinationOf, isDownload, leadingTo, safeRedirect } from "../http/safe-redirect.server";

/** Holds the time at which the latest session ends. It outlives the session's own cookie. */
const END_COOKIE = "session_end";
/** Someone who has been away for longer expects to sign in anyway. */
const END_COOKIE_LIFE_MS = 30 * dayMs;

/**
 * The sign-in screen for a request that needs a session and has none. It leads back to the page that
 * was asked for or, for a form or a download, to the page that it was on.
 */
export function signInPath(request: Request): string {
  const { pathname, search } = new URL(request.url);
  const openPage = signedInReferrer(request);
  const isForm = request.method === "POST";
  const back = safeRedirect(((isForm || isDownload(pathname)) && openPage) || pathname + search);
  return leadingTo("/", back, openPage ? { ended: isForm ? "form" : "page" } : {});
}

/** The sign-in screen's explanation for someone who was redirected there. */
export function signInPrompt(request: Request, now: number): string | null {
  const ended = new URL(request.url).searchParams.get("ended");
  const endsAt = readCookie(request, END_COOKIE);
  if (ended === "form")
    return "Your session has ended, so your last step was not carried out. Please sign in again.";
  if (Number(endsAt) <= now) return "Sessions end at midnight. Please sign in again.";
  if (ended || endsAt || readCookie(request, sessionCookieName))
    return "Your session has ended. Please sign in again.";
  return destinationOf(request) === "/home" ? null : "Sign in to open that page.";
}

export function rememberEnd(request: Request, endsAt: number): string {
  return writeCookie(request, END_COOKIE, String(endsAt), END_COOKIE_LIFE_MS);
}

export function forgetEnd(request: Request): string {
  return clearCookie(request, END_COOKIE);
}

/** The page that made the request, if it is one that only a session can open. */
export function signedInReferrer({ headers, url }: Request): string | null {
  const referrer = headers.get("Referer") ?? "";
  if (!URL.canParse(referrer)) return null;
  const { origin, pathname, search } = new URL(referrer);
  return origin === new URL(url).origin && /^\/(home|admin)(\/|$)/.test(pathname) ? pathname + search : null;
}
