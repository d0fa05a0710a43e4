// Paystack takes a payout's reference once in each account, so under another account's key a resend would pay again.
import { sql } from "drizzle-orm";
import { isOtherKey, isOtherMode, isTestKeyId, type Shop, type Write } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { describePayout, isInTransfer } from "#values/payouts";
import { changePayout } from "./change-payout";
import { type Payout, transferReferenceOf } from "./payout";
import { transferPort } from "./port";
import { payouts } from "./tables";

/** Whether its transfer may have been made, under a key that has since been replaced or removed. */
export function isUnderOtherKey(shop: Shop, { sentAt, keyId }: Payout): boolean {
  return sentAt !== null && isOtherKey(transferPort.keyOf(shop), keyId);
}

/** Whether its transfer was made with play money and the key in use is live, or the reverse. */
export function isUnderOtherMode(shop: Shop, { sentAt, keyId }: Payout): boolean {
  return sentAt !== null && isOtherMode(transferPort.keyOf(shop), keyId);
}

/** Stores that the shop cannot see an open transfer, and tells the admins once. */
export async function recordUnseen(shop: Shop, payout: Payout): Promise<Payout> {
  const { status, isUnseen, keyId, reference: subject, username } = payout;
  if (isUnseen || !isInTransfer(status)) return payout;
  const problem =
    keyId && isTestKeyId(keyId) && isUnderOtherMode(shop, payout)
      ? "It was sent under a test key, which moves no real money. Record it as failed, and the agent can ask again."
      : `It was sent under a Paystack key that the shop no longer has. Look for ${transferReferenceOf(payout)} in that account's dashboard, or put that key back.`;
  const detail = `${describePayout(payout)}, for ${username}. ${problem}`;
  const incident = incidentWrites(shop, [{ kind: "payout_unseen", subject, detail }]);
  return changePayout(shop, payout, { status, isUnseen: true, problem, detail: problem }, incident);
}

/** After an answer that can be believed: the key in use is the transfer's own, or opens the same account. */
export async function recordSeen(shop: Shop, payout: Payout): Promise<Payout> {
  const { status, isUnseen } = payout;
  if (!isInTransfer(status) || !(isUnseen || isUnderOtherKey(shop, payout))) return payout;
  const keyId = transferPort.keyOf(shop)?.id ?? null;
  const detail = "The shop's present Paystack key opens the account that this was sent from.";
  return changePayout(shop, payout, { status, keyId, isUnseen: false, problem: "", detail });
}

/** Gives a key's id to each open transfer that has none. */
export function claimTransfersWrite(keyId: string): Write {
  return sql`update ${payouts} set key_id = ${keyId}
    where key_id is null and status in ('sending', 'awaiting_code') and sent_at is not null`;
}
