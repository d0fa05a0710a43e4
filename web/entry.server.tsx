import type { ActionFunctionArgs, AppLoadContext, EntryContext } from "@remix-run/cloudflare";
import { isRouteErrorResponse, RemixServer } from "@remix-run/react";
import { renderToReadableStream } from "react-dom/server";
import { logError } from "#domain/kernel";
import { paymentPort } from "#domain/selling/checkout";
import css from "./buyers.css?inline";
import { contentPolicy } from "./http/content-policy.server";
import { readScriptCookie } from "./http/cookies.server";
import { PageContext, type PageFacts } from "./layout/page-context";
import { STYLES_COOKIE } from "./layout/stylesheet";

export default async function handleRequest(
  request: Request,
  status: number,
  headers: Headers,
  remixContext: EntryContext,
  context: AppLoadContext,
): Promise<Response> {
  const nonce = crypto.randomUUID().replaceAll("-", "");
  const page: PageFacts = {
    nonce,
    requestId: () => context.requestId,
    seed: crypto.randomUUID(),
    css: readScriptCookie(request, STYLES_COOKIE.name) === STYLES_COOKIE.value ? "" : css,
  };
  const body = await renderToReadableStream(
    <PageContext.Provider value={page}>
      <RemixServer context={remixContext} url={request.url} nonce={nonce} />
    </PageContext.Provider>,
    { nonce, onError: (error) => logError("A page could not be drawn", error) },
  );
  await body.allReady;
  headers.set("Content-Type", "text/html; charset=utf-8");
  headers.set(
    "Content-Security-Policy",
    contentPolicy(new URL(request.url), nonce, paymentPort.of(context.shop)),
  );
  return new Response(body, { status, headers: keepPrivate(headers, context) });
}

export function handleDataRequest(response: Response, { context }: ActionFunctionArgs): Response {
  keepPrivate(response.headers, context);
  return response;
}

export function handleError(error: unknown, { request }: ActionFunctionArgs): void {
  if (request.signal.aborted || isRouteErrorResponse(error)) return;
  logError("A request failed", error);
}

/** Phones are shared: after a sign-out, Back must not bring a balance out of a cache. */
function keepPrivate(headers: Headers, context: AppLoadContext): Headers {
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
  headers.set("X-Request-Id", context.requestId);
  return headers;
}
