import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { orders } from "#domain/selling/orders";
import type { Network } from "../../../values/networks";
import type { AttemptState, SupplierReport } from "./attempt";

/** The supplier's reference for an attempt does not contain ours. A query must say this to use the index on it. */
export const hasForeignReference = sql`instr(supplier_reference, reference) = 0`;

/** One try at buying an order from one supplier. It is recorded before the call. */
export const attempts = sqliteTable(
  "attempts",
  {
    /** What the supplier knows it by: the order's reference and the attempt's number. */
    reference: text("reference").primaryKey(),
    orderReference: text("order_reference")
      .notNull()
      .references(() => orders.reference),
    number: integer("number").notNull(),
    supplier: text("supplier").notNull(),
    state: text("state").notNull().$type<AttemptState>(),
    /** Counted before each call, so it is never too low. */
    sends: integer("sends").notNull(),
    /** When the latest send began. */
    sentAt: integer("sent_at").notNull(),
    lastReplyNumber: integer("last_reply_number").notNull(),
    /** The order's last event number when `long_wait` opened. A dismissal holds until it changes. */
    longWaitEvent: integer("long_wait_event"),
    /** The reference under which the supplier's own records show it, once a reply has said. */
    supplierReference: text("supplier_reference"),
    /** What the supplier charged, if it has said. */
    chargePesewas: integer("charge_pesewas"),
    /** How `supplier_totals` counts it. Null while it does not. */
    countedAs: text("counted_as", { enum: ["delivered", "failed", "open", "unknown"] }),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("attempts_once").on(table.orderReference, table.number),
    index("attempts_unknown").on(table.supplier, table.createdAt).where(sql`state = 'unknown'`),
    index("attempts_by_foreign_reference").on(table.supplierReference).where(hasForeignReference),
  ],
);

/** Every report about an attempt. Optimistic lock: each takes the next number, so a racing writer fails. */
export const attemptReplies = sqliteTable(
  "attempt_replies",
  {
    attemptReference: text("attempt_reference")
      .notNull()
      .references(() => attempts.reference),
    number: integer("number").notNull(),
    source: text("source").notNull().$type<SupplierReport["source"]>(),
    outcome: text("outcome").notNull().$type<SupplierReport["outcome"]>(),
    reply: text("reply").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.attemptReference, table.number] })],
);

/** A network with no row, or no supplier, is delivered by hand. */
export const networkRoutes = sqliteTable("network_routes", {
  network: text("network").primaryKey().$type<Network>(),
  /** The first supplier on the route. */
  supplier: text("supplier"),
  /** The suppliers after it, in order. */
  backups: text("backups", { mode: "json" }).notNull().$type<string[]>().default([]),
  isPaused: integer("is_paused", { mode: "boolean" }).notNull().default(false),
  /** The buyer of each order that the supplier has refused since it last accepted one. */
  refusedBuyers: text("refused_buyers", { mode: "json" }).notNull().$type<string[]>().default([]),
});

/** An order that does not follow its network's route. With no supplier, it waits for an admin. */
export const orderRoutes = sqliteTable("order_routes", {
  orderReference: text("order_reference")
    .primaryKey()
    .references(() => orders.reference),
  supplier: text("supplier"),
});

export const supplierHolds = sqliteTable("supplier_holds", {
  supplier: text("supplier").primaryKey(),
  /** The cost of the order that it could not pay for. Null while it has funds. */
  neededPesewas: integer("needed_pesewas"),
  /** The balance at which sending last resumed, until an order gets through. */
  resumedAtPesewas: integer("resumed_at_pesewas"),
  /** Only release 0.1.0 uses this, and it runs on these tables during a deploy. */
  restUntil: integer("rest_until").notNull().default(0),
});
