import { and, desc, eq, or, sql } from "drizzle-orm";
import {
  containsWords,
  type Database,
  type DateRange,
  onPage,
  parseList,
  type Read,
  readPage,
  type Shop,
  shownCedis,
  shownDateTime,
} from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import { balanceChange, debtChange, type KindOf, type TransferKind } from "./accounts";
import { isAboutDebt, transfers } from "./tables";

export interface StatementQuery extends PageRequest, DateRange {
  /** Whose statement, when it is not the viewer's own. */
  userId?: string | undefined;
  search?: string | undefined;
}

export interface StatementLine {
  id: number;
  kind: TransferKind;
  /** What happened, in the user's words. */
  title: string;
  /** What was bought, or the admin's reason. May be empty. */
  detail: string;
  reference: string;
  /** The kind of record that `reference` names, when there is one to open. */
  record: "lot" | "order" | "topUp" | "payment" | null;
  /** Negative when money left the wallet. */
  changePesewas: number;
  /** What it added to the user's debt, or took from it when negative. */
  debtChangePesewas: number;
  balanceAfterPesewas: number;
  createdAt: number;
}

type StatementKind = KindOf<"wallet"> | KindOf<"debt">;

const wording: Record<StatementKind, Pick<StatementLine, "title" | "record">> = {
  top_up: { title: "Top-up", record: "topUp" },
  momo_reversal: { title: "Top-up reversed", record: "topUp" },
  purchase: { title: "Purchase", record: "lot" },
  refund: { title: "Refund", record: "order" },
  credit: { title: "Added by the shop", record: null },
  debit: { title: "Deducted by the shop", record: null },
  card_payment: { title: "Paid through Paystack", record: "payment" },
  card_fee: { title: "Payment fee", record: "payment" },
  card_reversal: { title: "Payment reversed", record: "payment" },
  card_recovery: { title: "Already sent back by Paystack", record: "order" },
  debit_debt: { title: "Owed to the shop", record: null },
  momo_debt: { title: "Owed for a reversed top-up", record: "topUp" },
  card_debt: { title: "Owed for a reversed payment", record: "payment" },
  debt_repayment: { title: "Debt repaid", record: null },
  debt_write_off: { title: "Debt cancelled", record: null },
  guest_refund: { title: "Sent back through Paystack", record: null },
  guest_refund_kept: { title: "Kept, since the bundle arrived", record: null },
  guest_refund_by_hand: { title: "Sent back by hand", record: null },
  earnings_move: { title: "Moved from earnings", record: null },
};

const shownColumns = [
  shownDateTime(transfers.createdAt),
  sql`(${JSON.stringify(wording)} -> ${transfers.kind} ->> 'title')`,
  transfers.memo,
  transfers.cause,
  shownCedis(transfers.amountPesewas),
  shownCedis(transfers.balanceAfterPesewas),
];

/** Every change of a wallet's balance or debt, newest first: the viewer's own, or anyone's for an admin. */
export async function listStatement(
  shop: Shop,
  viewer: User,
  query: StatementQuery,
): Promise<Result<Page<StatementLine>>> {
  const { userId = viewer.id } = query;
  if (userId !== viewer.id && !isAdmin(viewer)) return adminsOnly;
  const list = parseList(
    transfers,
    query,
    (db, where, page) => onPage(db.select().from(transfers), where, page),
    (dates) =>
      and(
        eq(transfers.userId, userId),
        or(eq(transfers.fromAccount, "wallet"), eq(transfers.toAccount, "wallet"), isAboutDebt),
        dates,
        containsWords(query.search, shownColumns),
      ),
  );
  if (!list.ok) return list;
  const found = await readPage(shop.db, list.value);
  return ok({ ...found, rows: found.rows.map(toStatementLine) });
}

/** The latest changes of what a user owes, newest first. Word each with `toStatementLine`. */
export function debtHistory(
  db: Database,
  userId: string,
  limit: number,
): Read<(typeof transfers.$inferSelect)[]> {
  return db
    .select()
    .from(transfers)
    .where(and(eq(transfers.userId, userId), isAboutDebt))
    .orderBy(desc(transfers.createdAt), desc(transfers.id))
    .limit(limit);
}

export function toStatementLine(transfer: typeof transfers.$inferSelect): StatementLine {
  const { id, kind, memo, cause, balanceAfterPesewas, createdAt } = transfer;
  return {
    id,
    kind,
    ...wording[kind as StatementKind],
    detail: memo,
    reference: cause.replace(/^\w+:|\/\d+$/g, ""),
    changePesewas: balanceChange(transfer),
    debtChangePesewas: debtChange(transfer),
    balanceAfterPesewas,
    createdAt,
  };
}
