// After the backup, an order may have gone to any supplier on its route, and under a later attempt number for
// each time that it was refused or put off. Those leave no record at the supplier, so every number is asked about.

import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import {
  adoptAttempt,
  attemptReference,
  attemptsWhere,
  isUnderOtherKey,
  otherKeyAdviceWrites,
  possibleSuppliers,
} from "#domain/fulfilment/delivery";
import { type SupplierName, supplierLabel, supplierOf } from "#domain/fulfilment/suppliers";
import { commit, insertRows, read, type Shop, type Write } from "#domain/kernel";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { orders, ordersWhere } from "#domain/selling/orders";
import { attempts } from "#tables/fulfilment/delivery";
import { incidents } from "#tables/kernel/incidents";
import { minuteMs } from "#values/dates";
import { keysAtBackup } from "./keys-at-backup";
import { restoreSearches } from "./tables";

/** Covers a number that was busy at every try, and then a refusal by each supplier. */
export const laterAttemptsSought = 10;
/** Keeps each statement under D1's limit of 100 KB, even with its values inlined. */
const ordersAtOnce = 100;
const afterNoAnswerMs = 5 * minuteMs;

const isHeld: SQL = sql`${orders.status} in ('pending', 'processing') and ${orders.holderKind} = 'restore'`;

const searchJob = defineJob<{ supplier: SupplierName; orderReference: string }>("search_supplier", {
  lane: ({ supplier }) => supplier,
  encode: ({ supplier, orderReference }) => ({ subject: `${orderReference}/${supplier}` }),
  decode: ({ lane, subject }) => ({ supplier: lane, orderReference: subject.replace(/\/.*/, "") }),
  isSingle: true,
});

/** Starts a search at each supplier on the route of each held order. Running it again starts them afresh. */
export async function startSearches(shop: Shop): Promise<void> {
  const { db } = shop;
  const latest = sql<number>`(select coalesce(max(number), 0) from ${attempts} where order_reference = ${orders}.reference)`;
  const keys = await keysAtBackup(db);
  for (let afterId = 0; ; ) {
    const held = await db
      .select({ id: orders.id, orderReference: orders.reference, suppliers: possibleSuppliers, latest })
      .from(orders)
      .where(and(isHeld, gt(sql`+${orders.id}`, afterId)))
      .orderBy(sql`+${orders.id}`)
      .limit(ordersAtOnce);
    const last = held.at(-1);
    if (!last) return;
    // The latest attempt may be one that the restore presumed, and so have gone to another supplier.
    const searches = held.flatMap(({ orderReference, suppliers, latest }) =>
      suppliers.map((supplier) => ({
        orderReference,
        supplier,
        keyId: keys.find((key) => key.supplier === supplier)?.keyId ?? null,
        nextNumber: Math.max(latest, 1),
        lastNumber: latest + laterAttemptsSought,
      })),
    );
    const afresh =
      "on conflict do update set next_number = excluded.next_number, last_number = excluded.last_number";
    await commit(db, [
      ...insertRows(restoreSearches, searches, afresh),
      ...jobWrites(shop, searchJob, searches),
    ]);
    afterId = last.id;
  }
}

/** Asks about one reference. Finding the bundle ends the order's hold, and not finding it never does. */
export const searchSupplier = handle(searchJob, async (shop, { supplier: name, orderReference }) => {
  const { db } = shop;
  const isIt = and(eq(restoreSearches.orderReference, orderReference), eq(restoreSearches.supplier, name));
  const named = eq(orders.reference, orderReference);
  const { searches, found, tried } = await read(db, {
    searches: db.select().from(restoreSearches).where(isIt),
    found: ordersWhere(db, and(named, isHeld)),
    tried: attemptsWhere(db, named),
  });
  const [[search], [order], supplier] = [searches, found, supplierOf(shop, name)];
  if (!search || !order || !supplier?.lookUp || search.nextNumber > search.lastNumber) {
    // Under another key, or none, finding nothing does not show that the supplier lacks the order.
    const isDoubtful = search && order && isUnderOtherKey(shop, search);
    await commit(db, [
      db.delete(restoreSearches).where(isIt),
      ...(isDoubtful ? otherKeyAdviceWrites(shop, orderReference, name) : []),
    ]);
    return done;
  }
  const number = search.nextNumber;
  // An attempt that the shop knows of has look-ups of its own.
  if (!tried.some((attempt) => attempt.number === number && attempt.supplier === name)) {
    const reference = attemptReference(order, number);
    const answer = await supplier.lookUp({ reference, supplierReference: null, createdAt: order.createdAt });
    if (answer.outcome === "unknown") return { end: "again", afterMs: afterNoAnswerMs };
    if (answer.outcome === "out_of_reach") {
      await commit(db, [
        db.delete(restoreSearches).where(isIt),
        leaveToAdminWrite(shop, orderReference, name),
      ]);
      return done;
    }
    // One that failed may have been followed by another, so the search goes on.
    if (answer.outcome === "accepted" || answer.outcome === "delivered") {
      await adoptAttempt(shop, order, { supplier: name, number }, answer);
    }
  }
  await commit(db, [
    db
      .update(restoreSearches)
      .set({ nextNumber: number + 1 })
      .where(isIt),
  ]);
  return { end: "again", afterMs: 0 };
});

/** The history only grows, so asking again would never help. */
function leaveToAdminWrite(shop: Shop, orderReference: string, supplier: SupplierName): Write {
  const advice = ` It is too old to be sought at ${supplierLabel(shop, supplier)}: search its dashboard.`;
  return shop.db
    .update(incidents)
    .set({ detail: sql`replace(${incidents.detail}, ${advice}, '') || ${advice}` })
    .where(and(eq(incidents.subject, orderReference), eq(incidents.kind, "restored_order")));
}
