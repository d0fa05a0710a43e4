import { renderToStaticMarkup } from "react-dom/server";
import { Document, type GuestPage } from "../layout/document";

/** The page as a response. `protect` adds what every page has, such as `no-store` and the referrer policy. */
export function respond(page: GuestPage, status = 200, cookies: string[] = []): Response {
  const nonce = crypto.randomUUID().replaceAll("-", "");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    // The favicon is a data URL when the shop has a colour and no logo.
    "img-src 'self' data:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ];
  const headers = cookieHeaders(cookies);
  headers.set("Content-Type", "text/html; charset=utf-8");
  headers.set("Content-Security-Policy", policy.join("; "));
  const html = renderToStaticMarkup(<Document page={page} nonce={nonce} />);
  return new Response(`<!DOCTYPE html>${html}`, { status, headers });
}

/** After a form, so that a reload does not send it again. */
export function seeOther(location: string, cookies: string[] = []): Response {
  const headers = cookieHeaders(cookies);
  headers.set("Location", location);
  return new Response(null, { status: 303, headers });
}

/** The path with those of the values that are not empty as its query. */
export function withQuery(path: string, values: Record<string, string | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

function cookieHeaders(cookies: string[]): Headers {
  return new Headers(cookies.map((cookie): [string, string] => ["Set-Cookie", cookie]));
}
