import { redirect, redirectDocument } from "@remix-run/cloudflare";
import { paymentPort, type ShownPayment } from "#domain/selling/checkout";
import type { Result } from "#values/result";
import type { Refused } from "../forms/form.server";
import type { Post } from "../http/route.server";

/** Sends the payer to the checkout: inside the payment's page where that can work, or else the hosted one. */
export function afterCheckout(
  { shop, input, refuse }: Post<{ scripts?: string | undefined }>,
  started: Result<ShownPayment>,
): Response | Refused {
  if (!started.ok) return refuse(started);
  const { reference, status, authorizationUrl } = started.value;
  const page = `/home/payments/${reference}`;
  if (status !== "open") return redirect(page, 303);
  const isInline = input.scripts && paymentPort.of(shop)?.inlineScriptUrl;
  // Loaded as a document, since only that page's own content security policy admits the script.
  return isInline ? redirectDocument(`${page}?pay`, 303) : redirect(authorizationUrl, 303);
}
