/** For whatever is not a page, should a browser be led to open it as one. */
const nothingAllowed = "default-src 'none'; frame-ancestors 'none'";

const pageHeaders = {
  // Addresses hold phone numbers, references and reset tokens.
  "Referrer-Policy": "same-origin",
  // A card's bank may confirm a payment in a window that the checkout opens.
  "Cross-Origin-Opener-Policy": "same-origin-allow-popups",
  "Permissions-Policy": "camera=(), microphone=(), geolocation=()",
};

/** Adds the headers that every answer needs, whichever door gave it. */
export function protect(request: Request, answer: Response): Response {
  if (answer.webSocket) return answer;
  const response = new Response(answer.body, answer);
  const { headers } = response;
  headers.set("X-Content-Type-Options", "nosniff");
  if (!headers.has("Content-Security-Policy")) headers.set("Content-Security-Policy", nothingAllowed);
  if (!headers.has("Cache-Control")) headers.set("Cache-Control", "no-store");
  if (request.url.startsWith("https:")) {
    headers.set("Strict-Transport-Security", "max-age=31536000; includeSubDomains");
  }
  if (headers.get("Content-Type")?.startsWith("text/html")) {
    for (const [name, value] of Object.entries(pageHeaders)) headers.set(name, value);
  }
  return response;
}

/**
 * Cloudflare also serves plain HTTP unless told not to. A page is sent on to HTTPS. A call or a form is
 * refused, since a redirect would hide from its sender that a secret had travelled in the clear.
 */
export function insistOnHttps(request: Request, shopUrl: string, isApi: boolean): Response | undefined {
  if (request.headers.get("X-Forwarded-Proto") !== "http" || !shopUrl.startsWith("https:")) return undefined;
  if (isApi || !["GET", "HEAD"].includes(request.method)) {
    return Response.json({ code: "forbidden", message: `Use HTTPS: ${shopUrl}` }, { status: 403 });
  }
  const { pathname, search } = new URL(request.url);
  return Response.redirect(shopUrl + pathname + search, 308);
}
