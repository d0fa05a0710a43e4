import { definePort, type WebhookCall } from "#domain/kernel";
import type { Result } from "#values/result";

export const momoPort = definePort<MomoPhone>();

export const momoAccounts = ["MTN", "Telecel"] as const;
export type MomoAccount = (typeof momoAccounts)[number];

/** A network first withholds a payment that its payer disputes, and reverses it up to 15 days later. */
export const reversalStages = ["withheld", "reversed"] as const;
export type ReversalStage = (typeof reversalStages)[number];

/** The owner's phone, which forwards the texts that it gets. */
export interface MomoPhone {
  readWebhook(call: WebhookCall): Result<MomoMessage>;
}

/** A parsed SMS. Anyone can send one, so none of this is trusted yet. */
export interface MomoMessage {
  from: string;
  text: string;
  sentAt: number | null;
  /** The account that its sender name belongs to. Null for any other sender. */
  account: MomoAccount | null;
  /** Interest, refunds and airtime are `other`, though they say "received". */
  kind: "received" | "sent" | ReversalStage | "other";
  amountPesewas: number | null;
  feePesewas: number;
  /** Its effect on the balance, fees included. Null when the wording gives no direction. */
  changePesewas: number | null;
  balancePesewas: number | null;
  transactionId: string | null;
  /** As the payer typed it. */
  reference: string | null;
  payerName: string | null;
  payerPhone: string | null;
}
