import { and, eq, inArray } from "drizzle-orm";
import { dismissCharges, updateCosts } from "#domain/fulfilment/costs";
import { canGiveBack, giveBack } from "#domain/fulfilment/delivery";
import { commit, type Shop } from "#domain/kernel";
import { approvePayout, declinePayout } from "#domain/money/payouts";
import { decideTopUp, settleReversal } from "#domain/money/top-ups";
import { approveTopUp } from "#domain/office/top-up-approval";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { maxOrdersInMove, moveOrders, orders } from "#domain/selling/orders";
import { assert } from "#values/assert";
import { maxChargesInChat } from "#values/costs";
import { takenVersionOf } from "#values/holders";
import { sumOf } from "#values/money";
import { payoutDecisions } from "#values/payouts";
import { ok, type Result, refuse } from "#values/result";
import { canMove, orderStatuses } from "#values/statuses";
import { alerts } from "../tables";
import { type Alert, needsPerson, readAlerts } from "./read-alerts";
import { redrawWrites } from "./redraw";

/** The buttons of a lot's alert. */
const lotMoves = ["processing", "completed", "rejected"] as const;

/** A button on an alert: the status to which it takes a top-up, a payout, a lot, a reversal or a supplier's charges. */
export interface Offer {
  status:
    | "approved"
    | "declined"
    | "paid"
    | (typeof lotMoves)[number]
    | "returned"
    | "reversed"
    | "cancelled"
    | "dismissed"
    | "updated";
  /** How many things it touches. */
  count: number;
  /** For a reversal: the payment that it is taken to reverse. For charges or a payout: the version that was shown. */
  key?: string;
}

type Tap = { status: string; count?: number; amount?: string | undefined; key?: string | undefined };

const noSuchAlert = refuse("not_found", "That alert is no longer here. The admin pages have everything.");
const overtaken = refuse("wrong_status", "This changed before you confirmed, so nothing was done.");

/** One of this admin's own alerts. */
export async function findAlert(shop: Shop, admin: User, id: number): Promise<Result<Alert>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const rows = await shop.db
    .select()
    .from(alerts)
    .where(and(eq(alerts.id, id), eq(alerts.adminId, admin.id)));
  const [alert] = await readAlerts(shop, admin, rows);
  return alert ? ok(alert) : noSuchAlert;
}

export function offersFor(alert: Alert): Offer[] {
  if (alert.isSettled) return [];
  if (alert.about === "top_up")
    return (["approved", "declined"] as const).map((status) => ({ status, count: 1 }));
  if (alert.about === "payout") {
    const { status, lastEventNumber } = alert.payout;
    const moves = payoutDecisions.filter((move) => move !== "approved" || alert.canTransfer);
    return status === "pending"
      ? moves.map((move) => ({ status: move, count: 1, key: String(lastEventNumber) }))
      : [];
  }
  if (alert.about === "reversal") {
    const choices = alert.details.candidates.map(
      ({ key, isCredited }): Offer => ({ status: isCredited ? "reversed" : "cancelled", key, count: 1 }),
    );
    return [...choices, { status: "dismissed", count: 1 }];
  }
  if (alert.about === "charges") {
    const { changes, differences, version: key } = alert.review;
    if (differences.length === 0 || differences.length > maxChargesInChat) return [];
    const dismiss: Offer = { status: "dismissed", count: 1, key };
    return changes.length > 0 ? [{ status: "updated", count: 1, key }, dismiss] : [dismiss];
  }
  if (alert.about !== "lot") return [];
  const moves = lotMoves.flatMap((status): Offer | [] => {
    const count = sumOf(alert.tallies, (tally) => (canMove(tally.status, status) ? tally.size : 0));
    return count > 0 && count <= maxOrdersInMove ? { status, count } : [];
  });
  const { taken } = alert;
  if (!taken || taken.size > maxOrdersInMove) return moves;
  return [...moves, { status: "returned", count: taken.size, key: String(taken.version) }];
}

/** The offer that a button stood for, if it still stands. */
export function offerForTap(alert: Alert, tap: Tap): Offer | undefined {
  return offersFor(alert).find(({ status, key }) => status === tap.status && key === tap.key);
}

/** Does what the admin confirmed, if it still touches as many things as they were shown. */
export async function actOnAlert(shop: Shop, admin: User, id: number, tap: Tap): Promise<Result<unknown>> {
  const found = await findAlert(shop, admin, id);
  if (!found.ok) return found;
  const alert = found.value;
  // Taking a top-up back has a second "Yes", which records what the wallet lacks as a debt.
  const allowDebt = tap.status === "owed";
  if (!offerForTap(alert, allowDebt ? { ...tap, status: "reversed" } : tap)) return overtaken;
  if (alert.about === "reversal")
    return settleReversal(shop, admin, alert.details.id, tap.key ?? null, { allowDebt });
  if (tap.status === "returned") return giveBackLot(shop, admin, alert.subject, tap);
  if (alert.about === "charges") {
    const settle = tap.status === "updated" ? updateCosts : dismissCharges;
    return settle(shop, admin, alert.subject, alert.review.version);
  }
  if (alert.about === "payout") {
    if (tap.status === "declined") return declinePayout(shop, admin, alert.subject);
    return approvePayout(shop, admin, alert.subject, { byHand: tap.status === "paid" });
  }
  if (tap.status === "approved") return approveTopUp(shop, admin, alert.subject, { amount: tap.amount });
  if (tap.status === "declined") return decideTopUp(shop, admin, alert.subject, { status: "declined" });

  const status = lotMoves.find((move) => move === tap.status);
  assert(status, "every other offer moves a lot");
  const from = orderStatuses.filter((present) => canMove(present, status));
  const movable = await shop.db
    .select({ reference: orders.reference })
    .from(orders)
    .where(and(eq(orders.lot, alert.subject), inArray(orders.status, from), needsPerson(shop)));
  if (movable.length !== tap.count) return overtaken;
  const references = movable.map(({ reference }) => reference);
  const moved = await moveOrders(shop, admin, references, { status });
  return (moved.ok && moved.value.skipped[0]?.refusal) || moved;
}

async function giveBackLot(shop: Shop, admin: User, lot: string, tap: Tap): Promise<Result<unknown>> {
  const taken = await shop.db
    .select({ reference: orders.reference, lastEventNumber: orders.lastEventNumber })
    .from(orders)
    .where(and(eq(orders.lot, lot), canGiveBack(shop)));
  const version = String(sumOf(taken, ({ lastEventNumber }) => lastEventNumber));
  if (taken.length !== tap.count || version !== tap.key) return overtaken;
  const freed = await giveBack(shop, admin, taken.map(takenVersionOf));
  return (freed.ok && freed.value.skipped[0]?.refusal) || freed;
}

/** Has these alerts drawn afresh, which takes away a question that was put in their place. */
export async function restoreAlerts(shop: Shop, admin: User, ids: number[]): Promise<void> {
  await commit(shop.db, redrawWrites(shop, and(eq(alerts.adminId, admin.id), inArray(alerts.id, ids))));
}

/** Takes an alert out of its digest into the message that now shows it, and redraws both. */
export async function moveAlert(
  shop: Shop,
  admin: User,
  id: number,
  { chatId, from, to }: { chatId: number; from: number; to: number },
): Promise<void> {
  const own = eq(alerts.adminId, admin.id);
  await commit(shop.db, [
    shop.db
      .update(alerts)
      .set({ chatId, messageId: to })
      .where(and(own, eq(alerts.id, id))),
    ...redrawWrites(shop, and(own, eq(alerts.chatId, chatId), inArray(alerts.messageId, [from, to]))),
  ]);
}
