import { and, eq, ne, sql } from "drizzle-orm";
import { unionAll } from "drizzle-orm/sqlite-core";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import type { PaymentStatus, TopUpStatus } from "#values/statuses";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { keyset } from "../core/paging";
import { containsWords, shownCedis, shownDateTime } from "../core/search";
import type { Shop } from "../core/shop";
import { topUps } from "../top-ups/tables";
import { payments } from "./tables";

/** A request by mobile money, or an instant top-up through the gateway. */
export interface HistoryLine {
  /** Its reference. */
  id: string;
  createdAt: number;
  amountPesewas: number;
  /** What was asked for, when another amount was credited. */
  askedPesewas: number | null;
  status: TopUpStatus | Exclude<PaymentStatus, "open" | "paid" | "mismatch">;
  /** Why it was declined. */
  reason: string;
  /** How much of it the gateway sent back to the payer. */
  reversedPesewas: number;
  isInstant: boolean;
}

/** All of a user's top-ups, newest first. A checkout joins them once its money has arrived. */
export async function listTopUpHistory(
  { db }: Shop,
  user: User,
  query: PageRequest & { search?: string | undefined },
): Promise<Result<Page<HistoryLine>>> {
  const requests = db
    .select({
      id: topUps.reference,
      createdAt: topUps.createdAt,
      amountPesewas: topUps.amountPesewas,
      askedPesewas: topUps.askedPesewas,
      status: sql<HistoryLine["status"]>`${topUps.status}`.as("status"),
      reason: topUps.reason,
      reversedPesewas: sql<number>`0`.as("reversed_pesewas"),
      isInstant: sql`0`.mapWith(Boolean).as("is_instant"),
    })
    .from(topUps)
    .where(eq(topUps.userId, user.id));
  const { status, creditedPesewas, keptFeePesewas, pricePesewas } = payments;
  const amount = sql<number>`iif(${creditedPesewas} > 0, ${creditedPesewas} - ${keptFeePesewas}, ${pricePesewas})`;
  const instant = db
    .select({
      id: payments.reference,
      createdAt: payments.createdAt,
      amountPesewas: amount,
      askedPesewas: sql<number | null>`nullif(${pricePesewas}, ${amount})`,
      status: sql<HistoryLine["status"]>`case ${status}
        when 'paid' then 'approved' when 'mismatch' then 'pending' else ${status} end`,
      reason: sql<string>`''`,
      reversedPesewas: sql<number>`${payments.takenBackPesewas} + ${payments.lostPesewas}`,
      isInstant: sql<boolean>`1`,
    })
    .from(payments)
    .where(and(eq(payments.userId, user.id), eq(payments.purpose, "top_up"), ne(status, "open")));
  const history = unionAll(requests, instant).as("history");

  const page = keyset(history, query);
  if (!page.ok) return page;
  const shown = [
    shownDateTime(history.createdAt),
    history.id,
    shownCedis(history.amountPesewas),
    sql`${history.status} || iif(${history.isInstant}, ' instant', '')`,
  ];
  const { rows } = await read(db, {
    rows: db
      .select()
      .from(history)
      .where(and(page.value.where, containsWords(query.search, shown)))
      .orderBy(...page.value.orderBy)
      .limit(page.value.limit),
  });
  return ok(page.value.toPage(rows));
}
