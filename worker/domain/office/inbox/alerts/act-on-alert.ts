import { and, eq, inArray } from "drizzle-orm";
import { commit } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { approveTopUp } from "#domain/money/momo/approve";
import { settleReversal } from "#domain/money/momo/reversals/settle";
import { decideTopUp } from "#domain/money/top-ups/decide-top-up";
import { adminsOnly, handlesOrders } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { maxOrdersInMove, moveOrders } from "#domain/selling/orders/move-orders";
import { orders } from "#domain/selling/orders/tables";
import { sumOf } from "#values/money";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { canMove, orderStatuses } from "#values/statuses";
import { alerts } from "../tables";
import { type Matter, needsPerson, readMatters } from "./read-alerts";
import { redraw } from "./touch";

/** The status to which a button takes a top-up, a lot or a reversal, and how many things that touches. */
export type Offer = { count: number } & (
  | { about: "top_up"; status: "approved" | "declined" }
  | { about: "lot"; status: "processing" | "completed" | "rejected" }
  /** `key` names the payment that it is taken to be a reversal of. */
  | { about: "reversal"; status: "reversed" | "cancelled" | "dismissed"; key?: string }
);

const noSuchAlert = refuse("not_found", "That alert is no longer here. The admin pages have everything.");
const overtaken = refuse("wrong_status", "This changed before you confirmed, so nothing was done.");

/** One of this admin's own alerts. */
export async function findMatter(shop: Shop, admin: User, id: number): Promise<Result<Matter>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const rows = await shop.db
    .select()
    .from(alerts)
    .where(and(eq(alerts.id, id), eq(alerts.adminId, admin.id)));
  const [matter] = await readMatters(shop, admin, rows);
  return matter ? ok(matter) : noSuchAlert;
}

export function offersFor(matter: Matter): Offer[] {
  if (matter.isSettled) return [];
  if (matter.about === "top_up") {
    return (["approved", "declined"] as const).map((status) => ({ about: "top_up", status, count: 1 }));
  }
  if (matter.about === "reversal") {
    const choices = matter.file.candidates.map(({ key, isCredited }): Offer => {
      return { about: "reversal", status: isCredited ? "reversed" : "cancelled", key, count: 1 };
    });
    return [...choices, { about: "reversal", status: "dismissed", count: 1 }];
  }
  if (matter.about !== "lot") return [];
  return (["processing", "completed", "rejected"] as const).flatMap((status) => {
    const count = sumOf(matter.tallies, (tally) => (canMove(tally.status, status) ? tally.size : 0));
    return count > 0 && count <= maxOrdersInMove ? { about: "lot", status, count } : [];
  });
}

/** The offer that a button stood for, if it still stands. */
export function findOffer(
  matter: Matter,
  tapped: { status: string; key?: string | undefined },
): Offer | undefined {
  return offersFor(matter).find(
    (offer) => offer.status === tapped.status && (offer.about !== "reversal" || offer.key === tapped.key),
  );
}

/** Does what the admin confirmed, if it still touches as many things as they were shown. */
export async function actOnAlert(
  shop: Shop,
  admin: User,
  id: number,
  confirmed: { status: string; count: number; amount?: string | undefined; key?: string | undefined },
): Promise<Result<null>> {
  const found = await findMatter(shop, admin, id);
  if (!found.ok) return found;
  const matter = found.value;
  const offer = findOffer(matter, confirmed);
  if (matter.about === "reversal" && offer?.about === "reversal") {
    return mapOk(await settleReversal(shop, admin, matter.file.id, offer.key ?? null), () => null);
  }
  if (matter.about === "top_up" && offer?.about === "top_up") {
    const { reference } = matter.topUp;
    const decided =
      offer.status === "approved"
        ? await approveTopUp(shop, admin, reference, { amount: confirmed.amount })
        : await decideTopUp(shop, admin, reference, { status: "declined" });
    return mapOk(decided, () => null);
  }
  if (matter.about !== "lot" || offer?.about !== "lot") return overtaken;
  const from = orderStatuses.filter((status) => canMove(status, offer.status));
  const movable = await shop.db
    .select({ reference: orders.reference })
    .from(orders)
    .where(and(eq(orders.lot, matter.lot), inArray(orders.status, from), needsPerson(shop)));
  if (movable.length !== confirmed.count) return overtaken;
  const references = movable.map(({ reference }) => reference);
  const moved = await moveOrders(shop, admin, references, { status: offer.status });
  return moved.ok ? (moved.value.skipped[0]?.refusal ?? ok(null)) : moved;
}

/** Has these alerts drawn afresh, which takes away a question that was put in their place. */
export async function restoreAlerts(shop: Shop, admin: User, ids: number[]): Promise<void> {
  await commit(shop.db, redraw(shop, and(eq(alerts.adminId, admin.id), inArray(alerts.id, ids))));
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
    ...redraw(shop, and(own, eq(alerts.chatId, chatId), inArray(alerts.messageId, [from, to]))),
  ]);
}
