import { definePort, type Shop, type WebhookCall } from "#domain/kernel";
import type { DataNetwork } from "#values/networks";
import { type Refusal, type Result, refuse } from "#values/result";

export const transferPort = definePort<TransferGateway>();

export const noTransfers: Refusal = refuse("no_transfers", "Paystack is not connected, so pay this by hand.");

export function canTransfer(shop: Shop): boolean {
  return transferPort.of(shop) !== undefined;
}

/** Sends the shop's money to mobile money. No method throws: whatever goes wrong is an `unknown` answer. */
export interface TransferGateway {
  resolveName(account: MobileMoneyAccount): Promise<NameAnswer>;
  send(request: TransferRequest): Promise<SendAnswer>;
  verify(reference: string): Promise<TransferLookUp>;
  /** The gateway sends the one-time code to the business, not to the payee. */
  submitCode(transferCode: string, code: string): Promise<TransferCodeAnswer>;
  resendCode(transferCode: string): Promise<ResendAnswer>;
  /** Every transfer of the whole account since a day before `since`, oldest first. */
  listSince(since: number): Promise<TransferList>;
  /** Null for a signed call that is about no transfer. An event proves nothing, so verify its transfer. */
  readWebhook(call: WebhookCall): Result<{ reference: string } | null>;
}

export interface MobileMoneyAccount {
  /** Ten digits, with the leading zero. */
  phone: string;
  network: DataNetwork;
}

/** A good number often fails to resolve, so `unresolved` does not mean that it is wrong. */
export type NameAnswer = { outcome: "resolved"; name: string } | { outcome: "unresolved"; reply: string };

export interface TransferRequest extends MobileMoneyAccount {
  /** 16 to 50 lower-case letters, digits, `-` or `_`. The gateway takes each reference once. */
  reference: string;
  amountPesewas: number;
  name: string;
  reason: string;
}

/**
 * `failed` also stands for a transfer that was abandoned, blocked or rejected. `reversed` can follow `paid`.
 * After either, the money is back in the shop's balance.
 */
export type TransferStatus = "pending" | "needs_code" | "paid" | "failed" | "reversed";

/** The gateway has the transfer. */
export interface SentTransfer {
  outcome: "sent";
  status: TransferStatus;
  transferCode: string;
}

export type SendAnswer =
  | SentTransfer
  /** An earlier call made a transfer with this reference, so verify it. */
  | { outcome: "duplicate" }
  /** This call sent nothing. That says nothing of an earlier call with the same reference. */
  | { outcome: "refused"; reason: TransferRefusal; reply: string }
  | { outcome: "unknown"; reply: string };

/** `unavailable` passes by itself, as a rate limit does. */
export type TransferRefusal = "starter_business" | "no_funds" | "bad_recipient" | "unavailable" | "other";

/** A transfer as the gateway has it. */
export interface GatewayTransfer {
  reference: string;
  transferCode: string;
  status: TransferStatus;
  /** The gateway's own word for the status, such as `abandoned`. */
  gatewayStatus: string;
  /** In the currency's smallest unit. */
  amount: number;
  currency: string;
  /** Null when the gateway does not name a mobile-money account. */
  recipient: MobileMoneyAccount | null;
  createdAt: number | null;
}

export type TransferLookUp =
  | ({ outcome: "found" } & GatewayTransfer)
  /** Under the key that sent it, it is safe to send again with the same reference. */
  | { outcome: "not_found" }
  | { outcome: "unknown"; reply: string };

export type TransferCodeAnswer =
  | SentTransfer
  | { outcome: "wrong_code" }
  /** Also when the transfer no longer waits for a code. Verify it. */
  | { outcome: "unknown"; reply: string };

export type ResendAnswer = { outcome: "resent" } | { outcome: "refused" | "unknown"; reply: string };

export type TransferList =
  { outcome: "listed"; transfers: GatewayTransfer[] } | { outcome: "unknown"; reply: string };
