import {
  badSignature,
  type Fetch,
  offerPort,
  type ServiceAccount,
  type ServiceDescription,
} from "#domain/kernel";
import { type TransferGateway, transferPort } from "#domain/money/payouts";
import { type PaymentGateway, paymentPort } from "#domain/selling/checkout";
import { ok } from "#values/result";
import { tryKey } from "../key-checks";
import { createClient, vendorUrl } from "./client";
import { readPaymentEvent } from "./events";
import { paymentCalls } from "./payments";
import { refundCalls } from "./refunds";
import { paystackTransfers } from "./transfers";

type Transfers = { transfers: TransferGateway };

export const paystackService: ServiceDescription<ServiceAccount, PaymentGateway, Transfers> = {
  name: "paystack",
  label: "Paystack",
  port: paymentPort,
  otherPorts: [offerPort(transferPort, ({ transfers }: Transfers) => transfers)],
  settings: {
    key: { name: "PAYSTACK_SECRET_KEY", question: "Paystack's secret key" },
    url: { name: "PAYSTACK_API_URL" },
  },
  testKeyPrefix: "sk_test_",
  webhook: {
    path: "/webhooks/paystack",
    summary: "Paystack's payments, refunds, disputes and transfers, signed in `x-paystack-signature`",
    pasteAs: "Paystack's webhook",
  },
  connect: paystack,
  // It looks up a payment that does not exist. Only a good key is told so.
  checkKey: (settings, fetch) =>
    tryKey("Paystack", fetch, async (watched) => {
      const verdict = await paystack(settings, watched).verify("key-check");
      return verdict.outcome !== "unknown";
    }),
};

const vendorCheckout = "https://checkout.paystack.com";

export function paystack(settings: ServiceAccount, fetch: Fetch): PaymentGateway & Transfers {
  const client = createClient(settings, fetch);
  const isVendor = client.url === vendorUrl;
  const apiOrigin = new URL(client.url).origin;
  return {
    inlineScriptUrl: isVendor ? "https://js.paystack.co/v2/inline.js" : null,
    checkoutOrigins: isVendor ? [vendorCheckout] : [vendorCheckout, apiOrigin],
    apiOrigin,
    ...paymentCalls(client),
    ...refundCalls(client),
    readWebhook: (webhook) => (client.isSigned(webhook) ? ok(readPaymentEvent(webhook.body)) : badSignature),
    transfers: paystackTransfers(client),
  };
}
