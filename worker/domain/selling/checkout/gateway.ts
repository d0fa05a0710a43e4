import { definePort, type Shop, type WebhookCall } from "#domain/kernel";
import type { Result } from "#values/result";

export const paymentPort = definePort<PaymentGateway>();

/** Takes cards and mobile money. No method throws: whatever goes wrong is an `unknown` answer. */
export interface PaymentGateway {
  /** The script that opens a checkout inside the page. Null for anything but the vendor's own service. */
  inlineScriptUrl: string | null;
  /** The origins that show a checkout and that its script calls, for a page's content security policy. */
  checkoutOrigins: string[];
  apiOrigin: string;
  start(request: StartRequest): Promise<StartAnswer>;
  verify(reference: string): Promise<VerifyAnswer>;
  /** Every refund of one charge, which began no earlier than `since`. */
  listRefunds(charge: { reference: string; chargeId: number | null; since: number }): Promise<RefundList>;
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
  /** `refused` means that the gateway rejected the request's details, such as its e-mail address. */
  | { outcome: "refused" | "unknown"; reply: string };

export interface Charge {
  /** In the currency's smallest unit. */
  amount: number;
  currency: string;
  /** The gateway's own fee, which a merchant's account can add to what the payer is charged. */
  gatewayFee: number;
}

/** The payer was charged. `reversing` and `reversed` follow a refund of any part of it. */
export interface VerifiedCharge extends Charge {
  outcome: "paid" | "reversing" | "reversed";
  /** The gateway's own number for the charge. */
  id: number | null;
}

export type VerifyAnswer =
  | VerifiedCharge
  /** None of these is final: a payer can try again after a failure. */
  | { outcome: "unpaid" | "under_way" | "failed" }
  | { outcome: "unknown"; reply: string };

export type RefundList =
  { outcome: "listed"; refunds: RefundReport[] } | { outcome: "unknown"; reply: string };

export interface RefundReport {
  kind: "refund";
  /** A listed refund has an id. A webhook may have that, a reference of another kind, or neither. */
  id?: string | undefined;
  reference?: string | undefined;
  /** In the smallest unit of the currency that was charged. Zero when it was not given. */
  amount: number;
  status: "pending" | "needs_attention" | "failed" | "processed";
}

export interface DisputeReport {
  kind: "dispute";
  id?: string | undefined;
  amount: number;
  /** `resolved` means that it ended, and the gateway does not say how. */
  outcome: "open" | "accepted" | "declined" | "resolved";
  dueAt?: number | undefined;
}

export type GatewayReport = RefundReport | DisputeReport;

export interface PaymentEvent {
  reference: string;
  /** Null when the event says that the payment was made. */
  report: GatewayReport | null;
}

export function takesCards(shop: Shop): boolean {
  return paymentPort.of(shop) !== undefined;
}
