import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { userIdColumn } from "#domain/people/accounts";
import { holderKinds } from "../../../values/holders";
import { levels } from "../../../values/levels";
import { networks } from "../../../values/networks";
import { orderStatuses } from "../../../values/statuses";

export const orders = sqliteTable(
  "orders",
  {
    id: integer("id").primaryKey(),
    /** Known before the insert, so other tables point at this and not at `id`. */
    reference: text("reference").notNull().unique(),
    /** Orders paid for together form a lot, named by the reference of its first order. */
    lot: text("lot").notNull(),
    lotSize: integer("lot_size").notNull(),
    userId: userIdColumn(),
    /** The buyer's level at the time of the sale, so that a promotion does not change past reports. */
    buyerLevel: text("buyer_level", { enum: levels }).notNull().default("Customer"),
    // What was sold is copied here, so that editing a package never changes a past order.
    network: text("network", { enum: networks }).notNull(),
    offer: text("offer").notNull(),
    sizeMb: integer("size_mb"),
    receiver: text("receiver").notNull(),
    pricePesewas: integer("price_pesewas").notNull(),
    /** What its supplier charged, once that is known. Until then, the cost that it was sold at. */
    costPesewas: integer("cost_pesewas").notNull(),
    /** The cost that it was sold at, kept here while `costPesewas` holds a charge. Null otherwise. */
    expectedCostPesewas: integer("expected_cost_pesewas"),
    /** The mobile-money number that a guest paid from. Null for a user's order. */
    payerPhone: text("payer_phone"),
    /** The store that a guest bought it in. A store has the id of its agent. */
    storeId: text("store_id"),
    /** The agent's share of the price, fixed when the checkout started. Zero once the payment is reversed. */
    commissionPesewas: integer("commission_pesewas").notNull().default(0),
    /** The agent's customer, as her list named them. */
    customerName: text("customer_name"),
    /** An agent's own selling price when she bought it from her wallet. Null for other orders. */
    resalePesewas: integer("resale_pesewas"),
    status: text("status", { enum: orderStatuses }).notNull(),
    /** Who has the sole right to deliver it: an admin, a supplier attempt or a batch. Null if nobody has. */
    holderKind: text("holder_kind", { enum: holderKinds }),
    holderId: text("holder_id"),
    /** The supplier that has it or delivered it, and the reference under which its records show the order. */
    supplier: text("supplier"),
    supplierReference: text("supplier_reference"),
    /** Why it was rejected or refunded, as the buyer sees it. */
    reason: text("reason").notNull().default(""),
    isRefunded: integer("is_refunded", { mode: "boolean" }).notNull().default(false),
    /**
     * The part of the price that Paystack sent back to the buyer and that their wallet could not cover.
     * A refund of the order repays it first.
     */
    reversedPesewas: integer("reversed_pesewas").notNull().default(0),
    /** It did not arrive, and is in a batch that sends it again. Its status stays `completed`. */
    isRedelivering: integer("is_redelivering", { mode: "boolean" }).notNull().default(false),
    lastEventNumber: integer("last_event_number").notNull(),
    /** When its status last changed. Null while it is new. */
    actedAt: integer("acted_at"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("orders_by_time").on(table.createdAt),
    index("orders_by_lot").on(table.lot),
    index("orders_unheld")
      .on(table.lot)
      .where(sql`holder_kind is null and status in ('pending', 'processing')`),
    index("orders_by_user").on(table.userId, table.createdAt),
    index("orders_by_status").on(table.status, table.createdAt),
    index("orders_by_network").on(table.network, table.createdAt),
    index("orders_by_receiver").on(table.receiver, table.createdAt),
    index("orders_by_payer").on(table.payerPhone, table.createdAt).where(sql`payer_phone is not null`),
    index("orders_by_store").on(table.storeId, table.createdAt).where(sql`store_id is not null`),
    // Nearly every order ends as completed, so these stay small.
    index("orders_uncompleted_by_user")
      .on(table.status, table.userId, table.createdAt)
      .where(sql`status != 'completed'`),
    index("orders_rejected_by_network")
      .on(table.status, table.network, table.createdAt)
      .where(sql`status = 'rejected'`),
    index("orders_rejected_by_reason")
      .on(table.status, table.reason, table.createdAt)
      .where(sql`status = 'rejected'`),
    index("orders_refunded")
      .on(table.status, table.isRefunded, table.createdAt)
      .where(sql`status = 'completed' and is_refunded = 1`),
    index("orders_refunded_by_user")
      .on(table.status, table.isRefunded, table.userId, table.createdAt)
      .where(sql`status = 'completed' and is_refunded = 1`),
    // Only orders that have ended, so that an order is written to it once.
    index("orders_ended_by_supplier")
      .on(table.supplier, table.status, table.network, table.createdAt)
      .where(sql`status = 'completed' or status = 'rejected'`),
    check("orders_price", sql`${table.pricePesewas} > 0 and ${table.costPesewas} >= 0`),
    check("orders_status", oneOf(table.status, orderStatuses)),
  ],
);

export const orderEventKinds = [
  "placed",
  "processing",
  "completed",
  "rejected",
  "cancelled",
  "refunded",
  "handed_over",
  "payment_reversed",
] as const;

/** Every change of an order's status or holder. The unique event number makes the loser of a race fail. */
export const orderEvents = sqliteTable(
  "order_events",
  {
    id: integer("id").primaryKey(),
    orderReference: text("order_reference")
      .notNull()
      .references(() => orders.reference),
    /** The buyer, copied here so that an index holds their changes in the order of `id`. */
    userId: text("user_id").notNull(),
    number: integer("number").notNull(),
    kind: text("kind", { enum: orderEventKinds }).notNull(),
    /** The order's status after the event. */
    status: text("status", { enum: orderStatuses }).notNull(),
    note: text("note").notNull().default(""),
    actorId: text("actor_id"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("order_events_once").on(table.orderReference, table.number),
    index("order_events_by_user").on(table.userId),
  ],
);

/** Orders summed by the day on which they were placed, so that no report reads the orders. */
export const orderTotals = sqliteTable(
  "order_totals",
  {
    /** `charged` has the orders that were rejected or refunded, and whose supplier's charge still stands. */
    scope: text("scope", { enum: ["shop", "package", "agent", "charged", "buyer"] }).notNull(),
    /** A day, or `ever` for the whole shop and for a buyer. */
    period: text("period").notNull(),
    /** Empty for the shop, `network/offer` for a package, and the user's id for a buyer, or an agent and her store. */
    subject: text("subject").notNull(),
    /**
     * For the shop, the status, or `refunded` for an order refunded after it was completed. Packages
     * and agents count only what is `sold`, so that an order's delivery writes nothing to them.
     */
    bucket: text("standing", { enum: [...orderStatuses, "refunded", "sold"] }).notNull(),
    count: integer("count").notNull(),
    pricePesewas: integer("price_pesewas").notNull(),
    costPesewas: integer("cost_pesewas").notNull(),
    commissionPesewas: integer("commission_pesewas").notNull().default(0),
    /**
     * For the shop's days only: how many bundles were delivered, how many of those within `promptMs` of being
     * placed, and the sum of their waits. AFA registrations take days, and are left out.
     */
    timed: integer("timed").notNull().default(0),
    prompt: integer("prompt").notNull().default(0),
    deliveryMs: integer("delivery_ms").notNull().default(0),
  },
  (table) => [primaryKey({ columns: [table.scope, table.period, table.subject, table.bucket] })],
);

/** The person whom an AFA order registers. Their phone number is the order's receiver. */
export const afaRegistrations = sqliteTable(
  "afa_registrations",
  {
    orderReference: text("order_reference")
      .primaryKey()
      .references(() => orders.reference),
    name: text("name").notNull(),
    location: text("location").notNull(),
    /** The card number and birth date, encrypted. Null once erased, as is the masked number. */
    sealed: text("sealed"),
    maskedCard: text("masked_card"),
    /** The order's creation time, copied here so that the sweep reads only rows old enough to be erased. */
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("afa_to_erase").on(table.createdAt).where(sql`sealed is not null`)],
);
