import { sql } from "drizzle-orm";
import { check, index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import { userIdColumn, users } from "#domain/people/accounts";
import { dataNetworks } from "../../../values/networks";
import { topUpStatuses } from "../../../values/statuses";

/** The code that a payer types as the reference of a mobile-money payment. It never changes owner. */
export const topUpCodes = sqliteTable(
  "top_up_codes",
  {
    code: text("code").primaryKey(),
    userId: userIdColumn(),
    isUsed: integer("is_used", { mode: "boolean" }).notNull().default(false),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [uniqueIndex("top_up_codes_one_open").on(table.userId).where(sql`${table.isUsed} = 0`)],
);

export const topUps = sqliteTable(
  "top_ups",
  {
    id: integer("id").primaryKey(),
    /** The code that it was requested under, so that a code is submitted once. */
    reference: text("reference").notNull().unique(),
    userId: userIdColumn(),
    amountPesewas: integer("amount_pesewas").notNull(),
    /** What the user asked for, when another amount was credited. */
    askedPesewas: integer("asked_pesewas"),
    /** The mobile-money transaction id, when the payer gave it. */
    transactionId: text("transaction_id").notNull().default(""),
    /** That id normalized by `paymentKeyOf`, or null if it is not a real id. */
    paymentKey: text("payment_key"),
    /** The shop's account that the payer says they paid, by its network. A bound message is better evidence. */
    paidTo: text("paid_to", { enum: dataNetworks }),
    status: text("status", { enum: topUpStatuses }).notNull(),
    /** Why it was declined, as the user sees it. */
    reason: text("reason").notNull().default(""),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    index("top_ups_by_time").on(table.createdAt),
    index("top_ups_by_user").on(table.userId, table.createdAt),
    index("top_ups_by_status").on(table.status, table.createdAt),
    index("top_ups_pending_by_user")
      .on(table.userId, table.createdAt)
      .where(sql`${table.status} = 'pending'`),
    index("top_ups_by_payment").on(table.paymentKey).where(sql`${table.paymentKey} is not null`),
    check("top_ups_amount", sql`${table.amountPesewas} > 0`),
    check("top_ups_status", oneOf(table.status, topUpStatuses)),
  ],
);

/** Counts the changes to each user's top-ups, as an optimistic lock. See `version.ts`. */
export const topUpVersions = sqliteTable("top_up_versions", {
  userId: userIdColumn().primaryKey(),
  version: integer("version").notNull(),
});

/** The primary key fails a second decision, which an `UPDATE` that matches nothing would not. */
export const topUpOutcomes = sqliteTable(
  "top_up_outcomes",
  {
    topUpReference: text("top_up_reference")
      .primaryKey()
      .references(() => topUps.reference),
    status: text("status", { enum: ["approved", "declined"] }).notNull(),
    actorId: text("actor_id"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("top_up_outcomes_by_time").on(table.createdAt)],
);

/** The transaction ids that have been credited. The key lets a payment be credited once, by any route. */
export const spentPayments = sqliteTable("spent_payments", {
  key: text("key").primaryKey(),
  topUpReference: text("top_up_reference")
    .notNull()
    .references(() => topUps.reference),
});

/** The top-ups that staff approved. Its checks hold their daily limit, and keep them from their own wallet. */
export const staffApprovals = sqliteTable(
  "staff_approvals",
  {
    topUpReference: text("top_up_reference")
      .primaryKey()
      .references(() => topUps.reference),
    staffId: text("staff_id")
      .notNull()
      .references(() => users.id),
    /** Whose wallet was credited. */
    userId: userIdColumn(),
    day: text("day").notNull(),
    amountPesewas: integer("amount_pesewas").notNull(),
    /** What they had approved that day, this one included. */
    dayTotalPesewas: integer("day_total_pesewas").notNull(),
    /** Their daily limit at that moment. */
    limitPesewas: integer("limit_pesewas").notNull(),
  },
  (table) => [
    index("staff_approvals_by_day").on(table.staffId, table.day, table.dayTotalPesewas),
    check("staff_approvals_limit", sql`${table.dayTotalPesewas} <= ${table.limitPesewas}`),
    check("staff_approvals_not_own", sql`${table.staffId} != ${table.userId}`),
  ],
);
