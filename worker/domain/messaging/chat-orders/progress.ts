import { and, eq, sql } from "drizzle-orm";
import { commit, type Shop, type Write } from "#domain/kernel";
import { selectedJobWrites, watcherWrites, watchWrite } from "#domain/kernel/outbox";
import { users } from "#domain/people/accounts";
import { findPayment, type ShownPayment, toShown } from "#domain/selling/checkout";
import { type BuyerOrder, forBuyer, orders, ordersWhere } from "#domain/selling/orders";
import { outcomeOf } from "#values/outcomes";
import type { Draft } from "./draft";
import { orderChangedChatJob, orderEndedChatJob } from "./jobs";
import { recipientColumns } from "./notifications";
import { drafts } from "./tables";

/** The current state of a draft that was paid for or has a card link. */
export interface DraftProgress {
  draft: Draft;
  /** Empty until a card payment has bought them. */
  orders: BuyerOrder[];
  payment: ShownPayment | null;
  balancePesewas: number;
  debtPesewas: number;
  /** The buyer's chat. Null once they unlink or block the bot. */
  chatId: number | null;
  hasEnded: boolean;
}

/** Has the bot look at the draft again whenever this lot or payment changes. */
export function followInChatWrite(shop: Shop, watched: string, draftId: string): Write {
  return watchWrite(shop, watched, orderChangedChatJob, draftId);
}

/** It checks no permission, so call it only from a job, or for a draft that is known to be the caller's. */
export async function getDraftProgress(shop: Shop, id: string): Promise<DraftProgress | undefined> {
  const { db } = shop;
  const [found] = await db
    .select({ draft: drafts, ...recipientColumns })
    .from(drafts)
    .innerJoin(users, eq(users.id, drafts.userId))
    .where(eq(drafts.id, id));
  if (!found) return undefined;
  const { draft } = found;
  const payment = draft.paymentReference ? await findPayment(shop, draft.paymentReference) : undefined;
  const lot = draft.lot ?? payment?.orderReference ?? "";
  // A lot bought by card is first known here. Watching and reading in one transaction misses no change.
  const adopt =
    lot && !draft.lot
      ? [db.update(drafts).set({ lot }).where(eq(drafts.id, id)), followInChatWrite(shop, lot, id)]
      : [];
  const { all } = await commit(db, adopt, { all: ordersWhere(db, eq(orders.lot, lot)) });
  const isOnItsWay = all.some((order) => outcomeOf(order) === "waiting");
  return {
    ...found,
    orders: all.map(forBuyer),
    payment: payment ? toShown(payment) : null,
    hasEnded: lot ? !isOnItsWay : payment?.status === "paid",
  };
}

/** Adds the job that says how the lot ended, once for each end: a redelivery brings another. */
export async function announceIfEnded(shop: Shop, { draft, hasEnded }: DraftProgress): Promise<void> {
  if (hasEnded === draft.isEndTold) return;
  const { id, isEndTold } = draft;
  const note = shop.db
    .update(drafts)
    .set({ isEndTold: hasEnded })
    .where(and(eq(drafts.id, id), eq(drafts.isEndTold, isEndTold)));
  // Of two jobs that see the end, only the one whose update changes the draft tells it.
  const tell = selectedJobWrites(shop, orderEndedChatJob, sql`select ${id} as subject where changes() > 0`);
  await commit(shop.db, hasEnded ? [note, ...tell] : [note]);
}

/** Has a job write the message once more, since an edit made outside the jobs may have overtaken a newer one. */
export async function refreshProgressMessage(shop: Shop, { lot, paymentReference }: Draft): Promise<void> {
  await commit(shop.db, watcherWrites(shop, [lot ?? paymentReference ?? ""]));
}
