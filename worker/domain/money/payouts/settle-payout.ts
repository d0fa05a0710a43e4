// The way out for a transfer whose end the shop cannot learn: Paystack never ends it, or the shop's key is gone.
// An admin finds out from Paystack's dashboard or support, and records what Paystack said.

import { auditWrite, commit, type Shop, withRetries } from "#domain/kernel";
import { restoreStop, stoppedAfterRestore } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { dayMs, hourMs } from "#values/dates";
import { isInTransfer, type TransferOutcome } from "#values/payouts";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { announce, payoutWrites } from "./change-payout";
import { checkTransfer } from "./check-transfer";
import { ownPayout } from "./obstacles";
import { auditNameOf, findPayout, type Payout } from "./payout";
import { transferPort } from "./port";
import { sendSettlesMs } from "./send-transfer";

/** A transfer takes minutes. A day outlasts an outage, so that nobody guesses at what Paystack will soon say. */
const overdueAfterMs = dayMs;

const evidenceRule = { field: "evidence", label: "What Paystack said", maxLength: 300 };

/** Ends an overdue transfer on an admin's word. Paystack is asked first, and whatever it can say comes before that word. */
export async function settlePayout(
  shop: Shop,
  admin: User,
  reference: string,
  { outcome, evidence: typed }: { outcome: TransferOutcome; evidence: string },
): Promise<Result<Payout>> {
  if (!isAdmin(admin)) return adminsOnly;
  const evidence = parseText(typed, evidenceRule);
  if (!evidence.ok) return evidence;
  if ((await restoreStop.load(shop.db)).isStopped) return stoppedAfterRestore;
  const gateway = transferPort.of(shop);
  return withRetries(shop, async () => {
    const found = await findPayout(shop, reference);
    if (!found.ok) return found;
    if (found.value.userId === admin.id) return ownPayout;
    const checked =
      gateway && isOverdue(found.value, shop.now()) && (await checkTransfer(shop, gateway, found.value));
    const payout = checked ? checked.payout : found.value;
    if (payout.status === outcome) return ok(payout);
    const isLive = Boolean(checked && checked.answer.outcome === "found");
    const refusal = refuseSettling(payout, outcome, isLive, shop.now());
    if (refusal) return refusal;

    const detail = `Recorded as ${outcome} by an admin: ${evidence.value}`;
    // It is still watched, so that Paystack can yet return the money, or show that it was paid after all.
    const change = { status: outcome, problem: "", nextCheckAt: shop.now() + hourMs, detail };
    const action = `recorded ${auditNameOf(payout)} as ${outcome}: ${evidence.value}`;
    await commit(shop.db, [
      ...payoutWrites(shop, admin.id, payout, change),
      auditWrite(shop, admin.id, action, payout.userId),
    ]);
    await announce(shop, payout);
    return findPayout(shop, reference);
  });
}

/** Whether its transfer has been open for so long that an admin may settle it. One that the shop cannot see waits less. */
export function isOverdue({ status, approvedAt, sentAt, isUnseen }: Payout, now: number): boolean {
  const [since, waitMs] = isUnseen ? [sentAt, sendSettlesMs] : [approvedAt, overdueAfterMs];
  return isInTransfer(status) && since !== null && now >= since + waitMs;
}

/** `isLive` means that Paystack has just shown the transfer, and that it has not failed. */
function refuseSettling(
  payout: Payout,
  outcome: TransferOutcome,
  isLive: boolean,
  now: number,
): Refusal | null {
  const notNow = (message: string): Refusal => refuse("wrong_status", message);
  if (!isInTransfer(payout.status))
    return notNow(`This payout has no open transfer: it is ${payout.status}.`);
  if (!isOverdue(payout, now)) {
    const when = payout.isUnseen ? "ten minutes after it was sent" : "a day after the approval";
    return notNow(`Paystack may still answer. This can be done ${when}.`);
  }
  if (outcome === "paid") return null;
  if (isLive) {
    return notNow(
      "Paystack has this transfer and does not call it failed, so the money cannot go back. Ask its support to fail it.",
    );
  }
  return payout.sentAt !== null && now < payout.sentAt + sendSettlesMs
    ? notNow(
        "The shop has just sent this transfer again, and it may yet arrive. Try again in a quarter of an hour.",
      )
    : null;
}
