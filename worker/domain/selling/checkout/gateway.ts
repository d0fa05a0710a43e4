import { definePort, type Shop, type WebhookCall } from "#domain/kernel";
import type { DataNetwork } from "#values/networks";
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
  /** Charges a mobile-money number with no checkout page. The gateway takes each reference once. */
  prompt(request: PromptRequest): Promise<PromptAnswer>;
  /** What `prompt` would answer now, for when its reply was lost. It prompts nobody. */
  checkPrompt(reference: string): Promise<AttemptAnswer>;
  submitCode(reference: string, code: string): Promise<CodeAnswer>;
  verify(reference: string): Promise<VerifyAnswer>;
  /** A partial refund that is asked for twice is paid twice. After `unknown`, look for it in `listRefunds`. */
  refund(request: RefundRequest): Promise<RefundAnswer>;
  /** Undefined unless the gateway answers that this refund is one of this charge's. */
  findRefund(id: string, of: ChargeName): Promise<RefundReport | undefined>;
  /** Every refund of one charge, which began no earlier than `since`. */
  listRefunds(charge: ChargeName & { since: number }): Promise<RefundList>;
  /** Every refund of the whole account since a day before `since`, oldest first. */
  listRefundsSince(since: number): Promise<AccountRefundList>;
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

export interface PromptRequest extends Omit<StartRequest, "returnUrl"> {
  /** The payer's number as ten digits, and the network that it is on now. */
  phone: string;
  network: DataNetwork;
}

type AttemptAnswer =
  /** `displayText` is the gateway's instruction to the payer, and may be empty. */
  | { outcome: "prompted" | "needs_code"; displayText: string }
  /** `paid` gives no value until `verify` agrees. */
  | { outcome: "pending" | "paid" }
  | { outcome: "failed"; message: string }
  /** The phone may have been prompted, and may pay. */
  | { outcome: "unknown"; reply: string };

/** After `refused`, it is certain that this call prompted nobody. */
export type PromptAnswer = AttemptAnswer | { outcome: "refused"; reply: string };

export type CodeAnswer = AttemptAnswer | { outcome: "wrong_code" };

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
  | { outcome: "unpaid" | "under_way" }
  | { outcome: "failed"; message: string }
  /** `not_found`: the gateway answered, and has no charge with this reference. A slow call may yet make one. */
  | { outcome: "not_found" | "unknown"; reply: string };

/** The shop's name for a charge, and the gateway's. A refund may have either. */
export interface ChargeName {
  reference: string;
  chargeId: number | null;
}

export interface RefundRequest {
  /** The payment's. */
  reference: string;
  amountPesewas: number;
  /** Comes back on the listed refund. Keep it to ASCII, or it comes back changed. */
  note: string;
}

export type RefundAnswer =
  | { outcome: "accepted"; id: string; status: RefundReport["status"] }
  /** It is certain that this call refunded nothing. */
  | { outcome: "refused"; reason: RefundRefusal; reply: string }
  | { outcome: "unknown"; reply: string };

/** `unavailable` passes by itself, as a rate limit does. */
export type RefundRefusal = "already_refunded" | "no_funds" | "unavailable" | "other";

export type RefundList =
  /** A gateway that keeps no list gives an empty one, so the lack of a refund proves nothing. */
  { outcome: "listed"; refunds: RefundReport[] } | { outcome: "unknown"; reply: string };

export type ListedRefund = RefundReport & { paymentReference: string; createdAt: number | null };

export type AccountRefundList =
  { outcome: "listed"; refunds: ListedRefund[] } | { outcome: "unknown"; reply: string };

export interface RefundReport {
  kind: "refund";
  /** A listed refund has an id. A webhook may have that, a reference of another kind, or neither. */
  id?: string | undefined;
  reference?: string | undefined;
  /** In the smallest unit of the currency that was charged. Zero when it was not given. */
  amount: number;
  status: "pending" | "needs_attention" | "failed" | "processed";
  /** The note that the refund was asked for with. A webhook seldom has it. */
  note?: string | undefined;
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
