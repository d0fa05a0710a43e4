import { eq, sql } from "drizzle-orm";
import { badSignature, commit, read, type Shop, type WebhookCall, withRetries } from "#domain/kernel";
import { done, handle, type JobOutcome, selectedJobWrites } from "#domain/kernel/outbox";
import { restoreStop } from "#domain/money/wallet";
import { minuteMs } from "#values/dates";
import { isInTransfer } from "#values/payouts";
import { ok, type Result } from "#values/result";
import { changePayout } from "./change-payout";
import { checkTransfer } from "./check-transfer";
import { followPayoutJob } from "./jobs";
import { isUnderOtherKey, recordUnseen } from "./other-key";
import { payoutByReference, payoutReferenceOf } from "./payout";
import { transferPort } from "./port";
import { sendTransfer } from "./send-transfer";
import { payouts } from "./tables";

/** Gives Paystack a moment to finish a transfer whose reply was lost, before the shop asks about it. */
const askAfterLostReplyMs = 5000;

/** Takes one step. Whatever is still open after it is left to Paystack's webhook and to the sweep. */
export const followPayout = handle(followPayoutJob, (shop, reference) =>
  withRetries(shop, () => follow(shop, reference)),
);

async function follow(shop: Shop, reference: string): Promise<JobOutcome> {
  const { db } = shop;
  const { found, stop } = await read(db, {
    found: payoutByReference(db, reference),
    stop: restoreStop.query(db),
  });
  const [payout] = found;
  if (!payout) return done;
  if (restoreStop.from(stop).isStopped) return { end: "again", afterMs: minuteMs };
  const isUnsent = payout.status === "sending" && payout.sentAt === null;
  const gateway = transferPort.of(shop);
  if (!gateway) {
    const problem = "Nothing was sent. Paystack is no longer connected, so pay it by hand.";
    if (isUnsent)
      await changePayout(shop, payout, { status: "pending", nextCheckAt: null, problem, detail: problem });
    else if (isUnderOtherKey(shop, payout)) await recordUnseen(shop, payout);
    return done;
  }

  let toSend = payout;
  if (!isUnsent) {
    const { answer, payout: checked } = await checkTransfer(shop, gateway, payout);
    // The sweep soon asks again about an open payout, but may never again about one that has ended.
    if (answer.outcome === "unknown" && !isInTransfer(payout.status)) {
      return { end: "failed", problem: `Paystack did not answer. ${answer.reply}` };
    }
    // A transfer that Paystack once had is never sent again, whatever a look-up says now.
    const isLost =
      answer.outcome === "not_found" && payout.status === "sending" && payout.transferCode === null;
    if (!isLost) return done;
    toSend = checked;
  }
  const outcome = await sendTransfer(shop, gateway, toSend);
  if (outcome === "sent") return { end: "again", afterMs: 0 };
  return isUnsent && outcome !== "refused" ? { end: "again", afterMs: askAfterLostReplyMs } : done;
}

/** An event proves nothing, and may come late, twice or out of order. It only has its transfer looked up. */
export async function receiveTransferWebhook(shop: Shop, call: WebhookCall): Promise<Result<object>> {
  const event = transferPort.of(shop)?.readWebhook(call) ?? badSignature;
  if (!event.ok) return event;
  const reference = event.value && payoutReferenceOf(event.value.reference);
  if (!reference) return ok({});
  const isIt = eq(payouts.reference, reference);
  // Paystack's look-up can lag behind its event, so the sweep asks once more.
  const soon = shop.now() + minuteMs;
  await commit(shop.db, [
    shop.db
      .update(payouts)
      .set({ nextCheckAt: sql`min(coalesce(${payouts.nextCheckAt}, ${soon}), ${soon})` })
      .where(isIt),
    ...selectedJobWrites(
      shop,
      followPayoutJob,
      sql`select reference as subject from ${payouts} where ${isIt}`,
    ),
  ]);
  return ok({});
}
