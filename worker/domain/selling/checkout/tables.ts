import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { userIdColumn } from "#domain/people/accounts";
import { orders, type PricedLine } from "#domain/selling/orders";
import { dataNetworks } from "../../../values/networks";
import { paymentStatuses } from "../../../values/statuses";
import type { GatewayReport } from "./gateway";

/** A checkout at the gateway, and what became of it. */
export const payments = sqliteTable(
  "payments",
  {
    id: integer("id").primaryKey(),
    reference: text("reference").notNull().unique(),
    userId: userIdColumn(),
    key: text("key").notNull(),
    fingerprint: text("fingerprint").notNull(),
    purpose: text("purpose", { enum: ["order", "top_up"] }).notNull(),
    description: text("description").notNull(),
    /** What to buy. It may hold personal details, so it is erased once settled or long abandoned. */
    line: text("line", { mode: "json" }).$type<PricedLine>(),
    pricePesewas: integer("price_pesewas").notNull(),
    feePesewas: integer("fee_pesewas").notNull(),
    authorizationUrl: text("authorization_url").notNull(),
    accessCode: text("access_code").notNull(),
    status: text("status", { enum: paymentStatuses }).notNull(),
    /** The status that the gateway last reported. */
    progress: text("progress", { enum: ["unpaid", "under_way", "failed", "paid", "reversing", "reversed"] })
      .notNull()
      .default("unpaid"),
    /** The gateway gave no answer when it was last asked, so `progress` may be out of date. */
    isUnanswered: integer("is_unanswered", { mode: "boolean" }).notNull().default(false),
    /** The gateway's key that started it, or that has since found it. Null if an older release started it. */
    keyId: text("key_id"),
    /** Once that key is gone: the id of the key that last could not see it while it was open. */
    unseenBy: text("unseen_by"),
    /** When the sweep next asks. Null once it has stopped asking. */
    nextCheckAt: integer("next_check_at"),
    /** What the gateway says was charged, in that currency's smallest unit. */
    chargedAmount: integer("charged_amount"),
    chargedCurrency: text("charged_currency"),
    /** What the gateway kept of that, in the same unit. Null if it did not say, or an older release asked. */
    gatewayFee: integer("gateway_fee"),
    /** What entered the wallet, and the part of it that then left as the fee. */
    creditedPesewas: integer("credited_pesewas").notNull().default(0),
    keptFeePesewas: integer("kept_fee_pesewas").notNull().default(0),
    /** What was charged and never credited, such as an overpayment, in the unit of `chargedAmount`. */
    uncreditedAmount: integer("uncredited_amount").notNull().default(0),
    orderReference: text("order_reference").references(() => orders.reference),
    /** Why the money bought no order, as the payer sees it. */
    problem: text("problem").notNull().default(""),
    /** The parts of its reversals, each summed: from the wallet, as a loss, and as a debt. */
    takenBackPesewas: integer("taken_back_pesewas").notNull().default(0),
    lostPesewas: integer("lost_pesewas").notNull().default(0),
    owedPesewas: integer("owed_pesewas").notNull().default(0),
    createdAt: integer("created_at").notNull(),
    // The rest are for a mobile-money prompt, and are null for a checkout that has a link.
    /** The idempotency key that a purchase's prompts share. Whichever is paid first spends it. */
    purchaseKey: text("purchase_key"),
    /** Its place among the prompts of its purchase, from 1. */
    promptNumber: integer("prompt_number"),
    payerPhone: text("payer_phone"),
    payerNetwork: text("payer_network", { enum: dataNetworks }),
    /** A keyed hash of the IP address that asked for it, erased after an hour. */
    addressHash: text("address_hash"),
    /** `sending` lasts until the gateway replies. `unsent` means that it never heard of the prompt. */
    promptStep: text("prompt_step", { enum: ["sending", "sent", "needs_code", "failed", "unsent"] }),
    /** What the gateway asked us to show to the payer. */
    promptText: text("prompt_text"),
    promptExpiresAt: integer("prompt_expires_at"),
    codeTries: integer("code_tries"),
  },
  (table) => [
    uniqueIndex("payments_once").on(table.userId, table.key),
    index("payments_by_time").on(table.createdAt),
    index("payments_by_status").on(table.status, table.createdAt),
    index("payments_by_user").on(table.userId, table.createdAt),
    index("payments_by_order").on(table.orderReference).where(sql`order_reference is not null`),
    index("payments_to_check").on(table.nextCheckAt).where(sql`next_check_at is not null`),
    index("payments_unseen").on(table.unseenBy).where(sql`unseen_by is not null`),
    index("payments_to_erase").on(table.createdAt).where(sql`line is not null`),
    index("payments_by_purchase").on(table.purchaseKey, table.userId).where(sql`purchase_key is not null`),
    // However many of a purchase's prompts are approved, and however late, only one gets an order.
    uniqueIndex("payments_one_order")
      .on(table.userId, table.purchaseKey)
      .where(sql`purchase_key is not null and order_reference is not null`),
    index("payments_by_payer").on(table.payerPhone, table.createdAt).where(sql`payer_phone is not null`),
    index("payments_to_forget_address").on(table.createdAt).where(sql`address_hash is not null`),
    index("payments_by_address").on(table.addressHash, table.createdAt).where(sql`address_hash is not null`),
    index("payments_to_check_by_prompt")
      .on(table.promptNumber, table.nextCheckAt)
      .where(sql`next_check_at is not null`),
    index("payments_to_prune")
      .on(table.userId, table.chargedAmount, table.createdAt)
      .where(sql`prompt_number is not null and charged_amount is null`),
    check("payments_price", sql`${table.pricePesewas} > 0 and ${table.feePesewas} >= 0`),
    check("payments_status", oneOf(table.status, paymentStatuses)),
  ],
);

/** A payment's history. The unique `key` lets each thing happen once: the credit, a reversal, a report. */
export const paymentEvents = sqliteTable(
  "payment_events",
  {
    id: integer("id").primaryKey(),
    paymentReference: text("payment_reference")
      .notNull()
      .references(() => payments.reference),
    key: text("key").notNull(),
    /** Its unique place in the history, which acts as an optimistic lock. Null in rows of release 0.1.0. */
    number: integer("number"),
    detail: text("detail").notNull(),
    /** What the gateway said, when the entry is about a refund or a dispute. */
    report: text("report", { mode: "json" }).$type<GatewayReport>(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    uniqueIndex("payment_events_once").on(table.paymentReference, table.key),
    uniqueIndex("payment_events_in_turn").on(table.paymentReference, table.number),
  ],
);

/** Checkouts whose link is being fetched from the gateway. They count against their user's limit. */
export const checkoutSlots = sqliteTable(
  "checkout_slots",
  {
    userId: userIdColumn(),
    id: text("id").notNull(),
    expiresAt: integer("expires_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.id] })],
);

/** Rate limit: how many gateway checks of a user's payments were requested in the current minute. */
export const paymentChecks = sqliteTable("payment_checks", {
  userId: userIdColumn().primaryKey(),
  minute: integer("minute").notNull(),
  count: integer("count").notNull(),
});

/** Rate limit: each check that a prompt's page asks for moves `spentUntil` on. A row in the past is pruned. */
export const promptPolls = sqliteTable("prompt_polls", {
  paymentReference: text("payment_reference").primaryKey(),
  spentUntil: integer("spent_until").notNull(),
});
