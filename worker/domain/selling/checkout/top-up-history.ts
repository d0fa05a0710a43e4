import { and, type Column, eq, ne, type SQL, sql } from "drizzle-orm";
import { containsWords, keyset, onPage, read, type Shop, shownCedis, shownDateTime } from "#domain/kernel";
import { reversedOfTopUp, topUps } from "#domain/money/top-ups";
import type { User } from "#domain/people/accounts";
import type { Page, PageRequest } from "#values/page";
import { allOk, ok, type Result } from "#values/result";
import type { PaymentStatus, TopUpStatus } from "#values/statuses";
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
  /** How much of it the gateway or the network sent back to the payer. */
  reversedPesewas: number;
  isInstant: boolean;
}

type Searched = "id" | "createdAt" | "amountPesewas" | "status";

const requestLine = {
  id: topUps.reference,
  createdAt: topUps.createdAt,
  amountPesewas: topUps.amountPesewas,
  askedPesewas: topUps.askedPesewas,
  status: topUps.status,
  reason: topUps.reason,
  reversedPesewas: reversedOfTopUp,
};

const { status, creditedPesewas, keptFeePesewas, pricePesewas } = payments;
const instantAmount = sql<number>`iif(${creditedPesewas} > 0, ${creditedPesewas} - ${keptFeePesewas}, ${pricePesewas})`;
const instantLine = {
  id: payments.reference,
  createdAt: payments.createdAt,
  amountPesewas: instantAmount,
  askedPesewas: sql<number | null>`nullif(${pricePesewas}, ${instantAmount})`,
  status: sql<HistoryLine["status"]>`case ${status}
    when 'paid' then 'approved' when 'mismatch' then 'pending' else ${status} end`,
  reversedPesewas: sql<number>`${payments.takenBackPesewas} + ${payments.lostPesewas} + ${payments.owedPesewas}`,
};

/** All of a user's top-ups, newest first. A checkout is included once its money has arrived. */
export async function listTopUpHistory(
  { db }: Shop,
  user: User,
  query: PageRequest & { search?: string | undefined },
): Promise<Result<Page<HistoryLine>>> {
  const pages = allOk({
    requests: keyset({ createdAt: topUps.createdAt, id: topUps.reference }, query),
    instant: keyset({ createdAt: payments.createdAt, id: payments.reference }, query),
  });
  if (!pages.ok) return pages;
  const { requests, instant } = pages.value;
  const matches = (line: Record<Searched, Column | SQL>, kind = ""): SQL | undefined =>
    containsWords(query.search, [
      shownDateTime(line.createdAt),
      line.id,
      shownCedis(line.amountPesewas),
      sql`${line.status} || ${kind}`,
    ]);

  const isRequest = and(eq(topUps.userId, user.id), requests.where, matches(requestLine));
  const isInstant = and(
    eq(payments.userId, user.id),
    instant.where,
    eq(payments.purpose, "top_up"),
    ne(payments.status, "open"),
    matches(instantLine, " instant"),
  );
  // Reads a page from each table by its own index, then merges the two and keeps the first page.
  const found = await read(db, {
    requests: onPage(db.select(requestLine).from(topUps), isRequest, requests),
    instant: onPage(db.select(instantLine).from(payments), isInstant, instant),
  });
  const oldestFirst = [
    ...found.requests.map((line) => ({ ...line, isInstant: false })),
    ...found.instant.map((line) => ({ ...line, reason: "", isInstant: true })),
  ].sort((one, other) => one.createdAt - other.createdAt || (one.id < other.id ? -1 : 1));
  return ok(requests.toPage(requests.isBackwards ? oldestFirst : oldestFirst.reverse()));
}
