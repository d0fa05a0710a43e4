// The two ends of the stop on payouts, moves of earnings and guests' refunds.
import { and, eq, inArray } from "drizzle-orm";
import { auditWriteIf, commit, insertRows, read, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { restoreStop } from "#domain/money/wallet";
import { refuseWhileKeysHeld } from "#domain/office/connections";
import type { User } from "#domain/people/accounts";
import { markRestoredPaymentsWrite, wakeGuestRefundWrites } from "#domain/selling/checkout";
import { incidents } from "#tables/kernel/incidents";
import { payouts } from "#tables/money/payouts";
import { describeSince } from "#values/reconciliation";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { type Comparison, compareWithPaystack } from "./compare-with-paystack";
import { nothingToReconcile, reconciliation, refuseUnlessReconciling } from "./findings";
import { restoreFindings } from "./tables";

/** Data that was backed up in the middle of a reconciliation still lacks all that it lacked then. */
export async function unreconciledSince({ db }: Shop, lastMovedAt: number): Promise<number> {
  const { stop, earlier } = await read(db, {
    stop: restoreStop.query(db),
    earlier: reconciliation.query(db),
  });
  return restoreStop.from(stop).isStopped ? reconciliation.from(earlier).since : lastMovedAt;
}

export function stopMoneyWrites(shop: Shop, since: number): Write[] {
  const { db } = shop;
  const detail = `Anything paid out or refunded since ${describeSince(since)} may be missing from the books.`;
  const stopped = { kind: "money_stopped", subject: "shop", detail, createdAt: shop.now() } as const;
  return [
    restoreStop.change(db, { isStopped: true }),
    reconciliation.change(db, { since, askedAt: 0, problem: "" }),
    db.delete(restoreFindings),
    ...insertRows(incidents, [stopped], "on conflict do nothing"),
    markRestoredPaymentsWrite(shop),
  ];
}

export interface Confirmation {
  /** The admin has recorded all that Paystack cannot know. */
  isConfirmed: boolean;
  /** The admin accepts that Paystack is not connected, or does not answer. */
  withoutPaystack?: boolean | undefined;
}

/** Compares with Paystack once more, and lifts the stop unless a difference is left. A repeat changes nothing. */
export async function finishReconciling(
  shop: Shop,
  admin: User,
  { isConfirmed, withoutPaystack = false }: Confirmation,
): Promise<Result<unknown>> {
  const refusal = await refuseUnlessReconciling(shop, admin);
  if (refusal) return refusal === nothingToReconcile ? ok(null) : refusal;
  const held = await refuseWhileKeysHeld(shop);
  if (held) return held;
  if (!isConfirmed) return invalid("confirmed", "Tick the box to confirm that nothing is left to record.");
  const compared = await compareWithPaystack(shop, admin);
  if (!compared.ok) return compared === nothingToReconcile ? ok(null) : compared;
  const early = refuseEarlyFinish(compared.value, withoutPaystack);
  if (early) return early;

  const { db } = shop;
  const how = compared.value.problem === "" ? "" : ", without a full answer from Paystack";
  const action = `reconciled payouts and refunds after a restore${how}`;
  await commit(db, [
    auditWriteIf(shop, restoreStop.isOn("isStopped"), { actorId: admin.id, action, userId: null }),
    restoreStop.change(db, { isStopped: false }),
    ...closeIncidentWrites(shop, ["money_stopped"], ["shop"], admin.id),
    checkLaterWrite(shop),
    ...wakeGuestRefundWrites(shop),
    db.delete(restoreFindings),
  ]);
  await shop.wakeRunners();
  return ok(null);
}

function refuseEarlyFinish(
  { unsettled, unchecked, problem }: Comparison,
  withoutPaystack: boolean,
): Refusal | undefined {
  if (unsettled > 0)
    return refuse(
      "wrong_status",
      `First settle the ${plural(unsettled, "difference")} from Paystack's records.`,
    );
  if (problem !== "") {
    const message =
      "The books could not be compared with Paystack. Try again, or choose to finish without it.";
    return withoutPaystack ? undefined : refuse("transfers_unavailable", message);
  }
  return unchecked > 0
    ? refuse("wrong_status", `Ask Paystack again first: ${plural(unchecked, "record")} to go.`)
    : undefined;
}

/** Has the sweep look up each payout that Paystack has yet to answer about. */
function checkLaterWrite({ db, now }: Shop): Write {
  const unchecked = db
    .select({ reference: restoreFindings.reference })
    .from(restoreFindings)
    .where(and(eq(restoreFindings.kind, "payout"), eq(restoreFindings.state, "unchecked")));
  return db.update(payouts).set({ nextCheckAt: now() }).where(inArray(payouts.reference, unchecked));
}
