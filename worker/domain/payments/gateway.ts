import type { Result } from "#values/result";
import type { Shop } from "../core/shop";
import type { WebhookCall } from "../core/webhook";

declare module "../core/shop" {
  interface Services {
    paystack?: PaymentGateway;
  }
}

/** Takes cards and mobile money. No method throws: whatever goes wrong is an `unknown` answer. */
export interface PaymentGateway {
  /** The script that opens a checkout inside the page. Null for anything but the vendor's own service. */
  inlineScriptUrl: string | null;
  /** Where a checkout is shown, and where its script calls: a page's content security policy admits them. */
  checkoutOrigins: string[];
  apiOrigin: string;
  start(request: StartRequest): Promise<StartAnswer>;
  verify(reference: string): Promise<Verdict>;
  /** Null for a signed call that is about no payment. */
  readWebhook(call: WebhookCall): Result<PaymentEvent | null>;
}

export interface StartRequest {
  reference: string;
  email: string;
  amountPesewas: number;
  returnUrl: string;
  description: string;
}

export type StartAnswer =
  | { outcome: "started"; authorizationUrl: string; accessCode: string }
  /** `refused` blames the request's details, such as its e-mail address. */
  | { outcome: "refused" | "unknown"; reply: string };

export interface Charge {
  /** In the currency's smallest unit. */
  amount: number;
  currency: string;
  /** The gateway's own cut, which an account can add to what the payer is charged. */
  gatewayFee: number;
}

export type Verdict =
  | ({ outcome: "paid" } & Charge)
  /** Only `reversed` is final: a payer can try again after a failure. */
  | { outcome: "unpaid" | "under_way" | "failed" | "reversed" }
  | { outcome: "unknown"; reply: string };

export interface PaymentEvent {
  kind: "paid" | "refund" | "dispute";
  reference: string;
  /** For an admin to read. It is the same for a repeat of the event. */
  detail: string;
}

export function takesCards(shop: Shop): boolean {
  return shop.services.paystack !== undefined;
}
