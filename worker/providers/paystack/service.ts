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
  purpose: "Card and mobile-money payments, guests, agents' stores and payouts.",
  port: paymentPort,
  otherPorts: [offerPort(transferPort, ({ transfers }: Transfers) => transfers)],
  settings: {
    key: {
      name: "PAYSTACK_SECRET_KEY",
      question: "Paystack's secret key",
      label: "Secret key",
      help: "In Paystack's dashboard, under Settings, then API Keys & Webhooks. It begins sk_live_.",
      refusePasted,
    },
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

function refusePasted(key: string): string | undefined {
  if (key.startsWith("pk_")) return "That is Paystack's public key. Copy the secret key, which begins sk_.";
  return /^sk_(live|test)_[\w-]+$/.test(key)
    ? undefined
    : "Paystack's secret key begins sk_live_ or sk_test_, and has only letters and digits after that.";
}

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
