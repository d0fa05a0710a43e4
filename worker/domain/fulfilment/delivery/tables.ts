import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { orders } from "#domain/selling/orders";
import type { Network } from "../../../values/networks";
import type { AttemptState, SupplierReport } from "./attempts/attempt";
import type { SendResult } from "./health/streaks";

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
    /** Those of `sends` that met an outage, a rate limit or an empty account, and so use up no try. */
    excusedSends: integer("excused_sends").notNull().default(0),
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
    /** The key that made the first send, or that has since found it. Null if an older release sent it. */
    keyId: text("account"),
    /** That key is gone, and the last look-up could not see it. */
    isUnseen: integer("is_unseen", { mode: "boolean" }).notNull().default(false),
    /** What the reply to its latest send said about the supplier. Null until there is one. */
    sendResult: text("send_result").$type<SendResult>(),
    /** The supplier might not catch a repeat of this one, so only an admin may have its order bought again. */
    isResendBarred: integer("is_resend_barred", { mode: "boolean" }).notNull().default(false),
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
  /** Only release 0.1.0 uses this. It is declared so that no migration drops a released column. */
  refusedBuyers: text("refused_buyers", { mode: "json" }).notNull().$type<string[]>().default([]),
});

/** An order that does not follow its network's route. With no supplier, it waits for an admin. */
export const orderRoutes = sqliteTable("order_routes", {
  orderReference: text("order_reference")
    .primaryKey()
    .references(() => orders.reference),
  supplier: text("supplier"),
});

/** A supplier that has certainly refused an order, since an admin last put the order back on its route. */
export const orderRefusals = sqliteTable(
  "order_refusals",
  {
    orderReference: text("order_reference")
      .notNull()
      .references(() => orders.reference),
    supplier: text("supplier").notNull(),
    times: integer("times").notNull(),
    /** If the receiver's number was only busy, when to try again. With null, the supplier is passed over. */
    retryAt: integer("retry_at"),
  },
  (table) => [primaryKey({ columns: [table.orderReference, table.supplier] })],
);

/** The latest outage of a supplier, as a whole or for one network. The row stays, so that a relapse is known. */
export const supplierOutages = sqliteTable(
  "supplier_outages",
  {
    supplier: text("supplier").notNull(),
    scope: text("scope").notNull().$type<Network | "all">(),
    /** While `ready` it may be sent one order, and while `trying` that order's reply is awaited. */
    state: text("state").notNull().$type<"down" | "ready" | "trying" | "up">(),
    startedAt: integer("started_at").notNull(),
    /** When the state last changed. */
    changedAt: integer("changed_at").notNull(),
    /** Failed trials, and returns that did not last. */
    relapses: integer("relapses").notNull(),
    /** It began soon after the last one ended. */
    isFlapping: integer("is_flapping", { mode: "boolean" }).notNull(),
    /** It answered its latest probe. */
    isAnswering: integer("is_answering", { mode: "boolean" }).notNull(),
    /** It keeps the supplier's incident open. */
    isAnnounced: integer("is_announced", { mode: "boolean" }).notNull(),
    /** The attempt whose reply may end it: a new order's while `trying`, and otherwise one to be sent again. */
    trialReference: text("trial_reference"),
    /** The reply that last marked it as down. */
    reply: text("reply").notNull(),
    version: integer("version").notNull(),
  },
  (table) => [primaryKey({ columns: [table.supplier, table.scope] })],
);

export const supplierHolds = sqliteTable("supplier_holds", {
  supplier: text("supplier").primaryKey(),
  /** The cost of the order that it could not pay for. Null while it has funds. */
  neededPesewas: integer("needed_pesewas"),
  /** The balance at which sending last resumed, until an order gets through. */
  resumedAtPesewas: integer("resumed_at_pesewas"),
  /** Only release 0.1.0 uses this, and it runs on these tables during a deploy. */
  restUntil: integer("rest_until").notNull().default(0),
});
