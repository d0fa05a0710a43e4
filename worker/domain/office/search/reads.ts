// The search's reads, grouped by who may see them. A read named `their…` finds a person's latest records.
import { and, type Column, desc, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { cleanReference, type Database } from "#domain/kernel";
import { isIncomingPayment, ofTransaction, paymentKeyOf, topUps } from "#domain/money/top-ups";
import { ofAttempt, ofForeignReference } from "#domain/office/order-search";
import {
  isAdmin,
  isPerson,
  ofNamedUser,
  phonePrefix,
  startsWith,
  type User,
  users,
} from "#domain/people/accounts";
import { orderNamed, orders, ordersWhere } from "#domain/selling/orders";
import { batches } from "#tables/fulfilment/batches";
import { payouts } from "#tables/money/payouts";
import { spentPayments, topUpCodes } from "#tables/money/top-ups";
import { momoMessages } from "#tables/money/top-ups/momo";
import { payments } from "#tables/selling/checkout";
import { stores } from "#tables/selling/stores";
import { parsePhone } from "#values/phone";
import { normalizeSlug } from "#values/store-links";

/** Of each kind. The full lists have the rest. */
export const maxMatches = 5;
/** One more tells whether there are more. */
const limit = maxMatches + 1;

export function orderReads(db: Database, text: string) {
  const { id, reference, network, size, createdAt } = batches;
  return {
    orders: ordersWhere(db, firstFew(orders, [orderNamed(text), ofAttempt(text), ofForeignReference(text)])),
    theirOrders: ordersWhere(db, ofPerson(orders, text, [orders.receiver, orders.payerPhone])),
    batches: db
      .select({ id, reference, network, size, createdAt })
      .from(batches)
      .where(eq(reference, cleanReference(text))),
  };
}

export function paymentReads(db: Database, text: string, viewer: User) {
  const reference = cleanReference(text);
  const paymentKey = paymentKeyOf(text);
  const topUpsWhere = (where: SQL) =>
    db
      .select({ ...summaryOf(topUps), status: topUps.status, amountPesewas: topUps.amountPesewas })
      .from(topUps)
      .where(where)
      .orderBy(desc(topUps.id));
  const paymentsWhere = (where: SQL) =>
    db
      .select({
        ...summaryOf(payments),
        status: payments.status,
        amountPesewas: sql<number>`${payments.pricePesewas} + ${payments.feePesewas}`,
      })
      .from(payments)
      .where(where)
      .orderBy(desc(payments.id));
  const { id, amountPesewas, sender, createdAt } = momoMessages;
  return {
    topUps: topUpsWhere(
      firstFew(topUps, [
        eq(topUps.reference, reference),
        sql`${topUps.paymentKey} = ${paymentKey}`,
        sql`${topUps.reference} = (select top_up_reference from ${spentPayments} where key = ${paymentKey})`,
      ]),
    ),
    theirTopUps: topUpsWhere(ofPerson(topUps, text, [])),
    payments: paymentsWhere(eq(payments.reference, reference)),
    theirPayments: paymentsWhere(ofPerson(payments, text, [payments.payerPhone])),
    momoTexts: db
      .select({ id, amountPesewas, sender, createdAt })
      .from(momoMessages)
      .where(and(ofTransaction(text), isAdmin(viewer) ? undefined : isIncomingPayment))
      .limit(limit),
  };
}

export function adminReads(db: Database, text: string) {
  const reference = cleanReference(text);
  const name = text.toLowerCase();
  const slug = normalizeSlug(text);
  const payoutsWhere = (where: SQL) =>
    db
      .select({ ...summaryOf(payouts), status: payouts.status, amountPesewas: payouts.amountPesewas })
      .from(payouts)
      .where(where)
      .orderBy(desc(payouts.id));
  const storeName = sql`lower(${stores.name})`;
  const { id, username, phone, level, isOrdersOnly, status, balancePesewas } = users;
  const userKeys = [
    startsWith(username, name.replace(/^@(?=.)/, "")),
    startsWith(phone, phonePrefix(name)),
    startsWith(users.email, name),
  ];
  return {
    users: db
      .select({ id, username, phone, level, isOrdersOnly, status, balancePesewas })
      .from(users)
      .where(
        firstFew(
          users,
          userKeys.map((key) => and(key, isPerson)),
        ),
      )
      .orderBy(sql`${ofNamedUser(id, text)} desc`, username),
    stores: db
      .select({ id: stores.id, name: stores.name, slug: stores.slug })
      .from(stores)
      .where(
        firstFew(stores, [
          ofNamedUser(stores.id, text),
          slug ? startsWith(stores.slug, slug) : undefined,
          and(gte(storeName, sql`lower(${text})`), lt(storeName, sql`lower(${`${text}\u{10ffff}`})`)),
        ]),
      ),
    openCodes: db
      .select({ id: topUpCodes.code, userId: topUpCodes.userId, username })
      .from(topUpCodes)
      .innerJoin(users, eq(id, topUpCodes.userId))
      .where(and(eq(topUpCodes.code, reference), eq(topUpCodes.isUsed, false))),
    payouts: payoutsWhere(eq(payouts.reference, reference)),
    theirPayouts: payoutsWhere(ofPerson(payouts, text, [payouts.phone], payouts.id)),
  };
}

type OwnedTable = typeof orders | typeof topUps | typeof payments | typeof payouts;

function summaryOf(table: typeof topUps | typeof payments | typeof payouts) {
  return {
    id: sql<number>`${table}.id`,
    reference: sql<string>`${table}.reference`,
    createdAt: sql<number>`${table}.created_at`,
    username: sql<string>`(select username from ${users} where ${users}.id = ${table}.user_id)`,
  };
}

/**
 * The latest rows of the user whom the text names, and those that have its phone number in one of `phones`.
 * `phoneOrder` must be the order of those columns' indexes, or every match is read and sorted.
 */
function ofPerson(
  table: OwnedTable,
  text: string,
  phones: Column[],
  phoneOrder: Column = table.createdAt,
): SQL {
  const latest = (key: SQL, order: Column): SQL => sql`${key} order by ${order} desc`;
  const phone = parsePhone(text);
  const byPhone = phone.ok ? phones.map((column) => latest(eq(column, phone.value), phoneOrder)) : [];
  return firstFew(table, [latest(ofNamedUser(table.userId, text), table.createdAt), ...byPhone]);
}

/** The first few rows for each key. Each has its own index and limit, where `or` would read every match. */
function firstFew(table: SQLiteTable, keys: (SQL | undefined)[]): SQL {
  const firsts = keys.flatMap((key) =>
    key ? sql`select * from (select rowid from ${table} where ${key} limit ${limit})` : [],
  );
  return sql`${table}.rowid in (${sql.join(firsts, sql` union all `)})`;
}
