import type { PaymentGateway } from "#domain/selling/checkout";

type Checkout = Pick<PaymentGateway, "inlineScriptUrl" | "checkoutOrigins" | "apiOrigin">;

/** A page's content security policy. Only a payment's own page lets the gateway's script in. */
export function contentPolicy(url: URL, nonce: string, gateway: Checkout | undefined): string {
  const own = ["'self'", `'nonce-${nonce}'`];
  const directives: Record<string, string[]> = {
    "default-src": ["'none'"],
    // Remix's module preloads carry no nonce, which rules out 'strict-dynamic'.
    "script-src": own,
    "style-src": own,
    // The product editor previews an image before it is saved.
    "img-src": ["'self'", "data:"],
    // Older Safari does not count a socket as 'self'.
    "connect-src": ["'self'", url.origin.replace(/^http/, "ws")],
    "manifest-src": ["'self'"],
    // Browsers also check where a form is redirected to, and any page can lead to a Pay button.
    "form-action": ["'self'", ...(gateway?.checkoutOrigins ?? [])],
    "base-uri": ["'none'"],
    // Inside another site's frame, a tap meant for that site could land on Pay.
    "frame-ancestors": ["'none'"],
  };
  if (gateway?.inlineScriptUrl && url.pathname.startsWith("/home/payments/")) {
    directives["script-src"] = [...own, new URL(gateway.inlineScriptUrl).origin];
    // The script writes a <style> with no nonce, and a nonce here would cancel 'unsafe-inline'.
    directives["style-src"] = ["'self'", "'unsafe-inline'"];
    directives["frame-src"] = gateway.checkoutOrigins;
    directives["connect-src"]?.push(gateway.apiOrigin);
  }
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(" ")}`)
    .join("; ");
}
