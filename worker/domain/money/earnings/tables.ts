import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { oneOf } from "#domain/kernel";
import type { TransferKind } from "#domain/money/wallet";
import { userIdColumn } from "#domain/people/accounts";

/** An agent's earnings, kept as balances so that nothing sums her sales. */
export const earningsAccounts = sqliteTable(
  "earnings_accounts",
  {
    userId: userIdColumn().primaryKey(),
    /** Commissions that await delivery or are in their hold. They are not in the ledger yet. */
    pendingPesewas: integer("pending_pesewas").notNull().default(0),
    availablePesewas: integer("available_pesewas").notNull().default(0),
    /** Commissions that were taken back after she had withdrawn them. Later earnings repay it first. */
    debtPesewas: integer("debt_pesewas").notNull().default(0),
    isFrozen: integer("is_frozen", { mode: "boolean" }).notNull().default(false),
  },
  () => [
    check("earnings_pending", sql`pending_pesewas >= 0`),
    check("earnings_available", sql`available_pesewas >= 0`),
    check("earnings_debt", sql`debt_pesewas = 0 or (debt_pesewas > 0 and available_pesewas = 0)`),
  ],
);

/**
 * A commission goes from `undelivered` to `held` to `released`, which puts it in the ledger. One that is taken
 * back before then is `cancelled`. After then it is `reversing` until the ledger has the reversal, and then `reversed`.
 */
export const commissionStates = [
  "undelivered",
  "held",
  "released",
  "cancelled",
  "reversing",
  "reversed",
] as const;
export type CommissionState = (typeof commissionStates)[number];

/** Only this exact SQL gets the partial indexes. */
export const isHeld = sql`state = 'held'`;

/** One row for each store sale that earns its agent something. */
export const commissions = sqliteTable(
  "commissions",
  {
    id: integer("id").primaryKey(),
    orderReference: text("order_reference").notNull().unique(),
    userId: userIdColumn(),
    amountPesewas: integer("amount_pesewas").notNull(),
    /** What was sold. */
    memo: text("memo").notNull(),
    state: text("state", { enum: commissionStates }).notNull(),
    /** When its hold began. Null until the order is delivered. */
    deliveredAt: integer("delivered_at"),
    /** The payment that bought the order. It is copied here on delivery, so that a dispute of it can prolong the hold. */
    paymentReference: text("payment_reference"),
  },
  (table) => [
    index("commissions_by_user").on(table.userId, table.state),
    index("commissions_held").on(table.deliveredAt).where(isHeld),
    index("commissions_held_by_user").on(table.userId, table.state, table.deliveredAt).where(isHeld),
    check("commissions_amount", sql`typeof(amount_pesewas) = 'integer' and amount_pesewas > 0`),
    check("commissions_state", oneOf(table.state, commissionStates)),
    check("commissions_delivered", sql`state != 'held' or delivered_at is not null`),
  ],
);

/** An agent's history. A sale is listed from the moment that it is paid for, long before it is in the ledger. */
export const earningsEntries = sqliteTable(
  "earnings_entries",
  {
    id: integer("id").primaryKey(),
    userId: userIdColumn(),
    kind: text("kind").notNull().$type<TransferKind>(),
    /** The reference of the order, move or payout. */
    cause: text("cause").notNull(),
    /** Negative when it left her earnings. */
    changePesewas: integer("change_pesewas").notNull(),
    memo: text("memo").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("earnings_entries_by_user").on(table.userId, table.createdAt)],
);

export const earningsFigures = ["pending", "available", "debt"] as const;

/** What each day added to and took from all agents' balances, so that no report reads the accounts' past. */
export const earningsTotals = sqliteTable(
  "earnings_totals",
  {
    /** A day, or `ever`. */
    day: text("day").notNull(),
    figure: text("figure", { enum: earningsFigures }).notNull(),
    addedPesewas: integer("added_pesewas").notNull(),
    removedPesewas: integer("removed_pesewas").notNull(),
  },
  (table) => [primaryKey({ columns: [table.day, table.figure] })],
);
