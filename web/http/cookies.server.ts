import { parse, serialize } from "hono/utils/cookie";
import { hostCookieName } from "#values/cookies";

export function readCookie(request: Request, name: string): string | undefined {
  return readScriptCookie(request, hostCookieName(request.url, name));
}

/** A cookie under exactly this name, as a page's script sets one. */
export function readScriptCookie(request: Request, name: string): string | undefined {
  return parse(request.headers.get("Cookie") ?? "", name)[name] || undefined;
}

/** A `Set-Cookie` value that scripts cannot read and other sites' posts do not carry. */
export function writeCookie(request: Request, name: string, value: string, lifeMs: number): string {
  return serialize(hostCookieName(request.url, name), value, {
    path: "/",
    httpOnly: true,
    sameSite: "Lax",
    secure: new URL(request.url).protocol === "https:",
    // Not Expires, which a phone with a wrong clock would misjudge.
    maxAge: Math.max(0, Math.ceil(lifeMs / 1000)),
  });
}

export function clearCookie(request: Request, name: string): string {
  return writeCookie(request, name, "", 0);
}
