import { sql } from "drizzle-orm";
import { check, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { userIdColumn } from "#domain/people/accounts";
import type { Account, TransferKind } from "./accounts";

/** Money that a user or an admin put into a wallet. Only this exact SQL gets the partial index. */
export const isPaidIn = sql`kind in ('top_up', 'credit', 'card_payment')`;

/** A transfer that changes what its user owes. Only this exact SQL gets the partial index. */
export const isAboutDebt = sql`'debt' in (from_account, to_account)`;

/** The ledger. Rows are only ever added: a mistake is corrected by another transfer. */
export const transfers = sqliteTable(
  "transfers",
  {
    id: integer("id").primaryKey(),
    kind: text("kind").notNull().$type<TransferKind>(),
    /** The reference of the lot, order, top-up or adjustment that moved the money. */
    cause: text("cause").notNull(),
    userId: userIdColumn(),
    fromAccount: text("from_account").notNull().$type<Account>(),
    toAccount: text("to_account").notNull().$type<Account>(),
    amountPesewas: integer("amount_pesewas").notNull(),
    balanceAfterPesewas: integer("balance_after_pesewas").notNull(),
    /** The line on the user's statement. */
    memo: text("memo").notNull(),
    actorId: text("actor_id"),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [
    // A lot is charged, an order refunded and a top-up credited at most once.
    uniqueIndex("transfers_once").on(table.kind, table.cause),
    index("transfers_by_time").on(table.createdAt),
    index("transfers_by_user").on(table.userId, table.createdAt),
    index("transfers_paid_in_by_user").on(table.userId, table.createdAt).where(isPaidIn),
    index("transfers_of_debt_by_user").on(table.userId, table.createdAt).where(isAboutDebt),
    check("transfers_amount", sql`typeof(${table.amountPesewas}) = 'integer' and ${table.amountPesewas} > 0`),
    check("transfers_balance", sql`${table.balanceAfterPesewas} >= 0`),
  ],
);

/**
 * The constraints on `users.wallet_debt_pesewas`, since SQLite cannot add a CHECK to a table that exists. A transaction
 * that credits a debtor or changes a debt copies the result here, and fails if it is wrong. Nothing reads it.
 */
export const debtChecks = sqliteTable(
  "debt_checks",
  {
    userId: userIdColumn().primaryKey(),
    debtPesewas: integer("debt_pesewas").notNull(),
    /** The debt as its writer worked it out. It differs if another writer came between the read and the write. */
    expectedPesewas: integer("expected_pesewas").notNull(),
    balancePesewas: integer("balance_pesewas").notNull(),
  },
  (table) => [
    check("debt_checks_not_overpaid", sql`${table.debtPesewas} >= 0`),
    check("debt_checks_as_expected", sql`${table.debtPesewas} = ${table.expectedPesewas}`),
    check("debt_checks_repaid_first", sql`${table.debtPesewas} = 0 or ${table.balancePesewas} = 0`),
  ],
);

/** The ledger summed by the transfer's day, so that no report reads the ledger itself. */
export const transferTotals = totalsTable("transfer_totals");

/** The part of those totals that is the guest account's, so that reports can tell guests from users. */
export const guestTransferTotals = totalsTable("guest_transfer_totals");

/** All that each user has paid in by mobile money or through Paystack, less what was sent back. */
export const paidInTotals = sqliteTable("paid_in_totals", {
  userId: userIdColumn().primaryKey(),
  amountPesewas: integer("amount_pesewas").notNull(),
});

function totalsTable(name: string) {
  return sqliteTable(
    name,
    {
      /** A day, or `ever`. */
      period: text("period").notNull(),
      kind: text("kind").notNull().$type<TransferKind>(),
      count: integer("count").notNull(),
      amountPesewas: integer("amount_pesewas").notNull(),
    },
    (table) => [primaryKey({ columns: [table.period, table.kind] })],
  );
}
