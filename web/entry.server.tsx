import type { ActionFunctionArgs, AppLoadContext, EntryContext } from "@remix-run/cloudflare";
import { isRouteErrorResponse, RemixServer } from "@remix-run/react";
import { renderToReadableStream } from "react-dom/server";
import css from "./app.css?inline";
import { readCookie } from "./cookies.server";
import { PageContext, type PageFacts } from "./page-context";
import { STYLES_COOKIE } from "./stylesheet";

export default async function handleRequest(
  request: Request,
  status: number,
  headers: Headers,
  remixContext: EntryContext,
  context: AppLoadContext,
): Promise<Response> {
  const page: PageFacts = {
    requestId: () => context.requestId,
    seed: crypto.randomUUID(),
    inlineCss: readCookie(request, STYLES_COOKIE.name) === STYLES_COOKIE.value ? null : css,
  };
  const body = await renderToReadableStream(
    <PageContext.Provider value={page}>
      <RemixServer context={remixContext} url={request.url} />
    </PageContext.Provider>,
  );
  await body.allReady;
  headers.set("Content-Type", "text/html; charset=utf-8");
  // Inside another site's frame, a tap meant for that site could land on Pay.
  headers.set("Content-Security-Policy", "frame-ancestors 'none'");
  // Addresses hold phone numbers and references.
  headers.set("Referrer-Policy", "same-origin");
  return new Response(body, { status, headers: keepPrivate(headers, context) });
}

export function handleDataRequest(response: Response, { context }: ActionFunctionArgs): Response {
  keepPrivate(response.headers, context);
  return response;
}

export function handleError(error: unknown, { request, context }: ActionFunctionArgs): void {
  if (request.signal.aborted || isRouteErrorResponse(error)) return;
  console.error(`Request ${context.requestId} failed`, error);
}

/** Phones are shared: after a sign-out, Back must not bring a balance out of a cache. */
function keepPrivate(headers: Headers, context: AppLoadContext): Headers {
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
  headers.set("X-Request-Id", context.requestId);
  return headers;
}
