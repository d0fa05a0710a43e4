import { and, eq, isNull, type SQL } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { type Database, type Read, type RowsOf, read, type Shop, unindexed } from "#domain/kernel";
import { handlesOrders, type User } from "#domain/people/accounts";
import { noSuchOrder, type Order, orderNamed, orders, ordersWhere } from "#domain/selling/orders";
import { mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import type { NoteId } from "./events";
import { problemNotes, problems } from "./tables";

export type ProblemStatus = typeof problems.$inferSelect.status;
export type Note = Omit<typeof problemNotes.$inferSelect, "orderReference" | "authorId">;

/** What the buyer and the shop have said about an order. It holds no price, cost or admin's name. */
export interface Problem {
  orderReference: string;
  status: ProblemStatus;
  /** Oldest first. */
  notes: Note[];
}

export interface ProblemDetails {
  order: Order;
  row: typeof problems.$inferSelect | undefined;
  notes: Note[];
  /** How many problems the order's buyer has open. Guests share an account, so theirs are counted by payer. */
  openCount: number;
}

/** A few sentences, which fit one chat message beside the order. */
export const maxNoteLength = 500;

export const noOpenProblem: Refusal = refuse("wrong_status", "This order has no open problem.");

/** Null when none was reported. Someone else's order is not found. */
export async function getProblem(shop: Shop, viewer: User, name: string): Promise<Result<Problem | null>> {
  const own = handlesOrders(viewer) ? undefined : eq(orders.userId, viewer.id);
  return mapOk(await readProblemDetails(shop, and(orderNamed(name), own)), ({ row, notes }) =>
    toProblem({ rows: row ? [{ row }] : [], notes }),
  );
}

export async function readProblemDetails(
  { db }: Shop,
  whereOrder: SQL | undefined,
): Promise<Result<ProblemDetails>> {
  const own = alias(orders, "own");
  const { found, rows, notes, ofUser, ofPayer } = await read(db, {
    found: ordersWhere(db, whereOrder),
    ...problemReads(db, whereOrder),
    ofUser: db
      .select({ id: problems.id })
      .from(orders)
      .innerJoin(problems, and(eq(problems.userId, orders.userId), eq(problems.status, "open")))
      .where(and(whereOrder, isNull(orders.payerPhone))),
    ofPayer: db
      .select({ id: problems.id })
      .from(orders)
      .crossJoin(own)
      .crossJoin(problems)
      .where(
        and(
          whereOrder,
          eq(own.payerPhone, orders.payerPhone),
          eq(problems.orderReference, own.reference),
          unindexed(eq(problems.status, "open")),
        ),
      ),
  });
  return found[0]
    ? ok({ order: found[0], row: rows[0]?.row, notes, openCount: ofUser.length + ofPayer.length })
    : noSuchOrder;
}

type ProblemReads = { rows: Read<{ row: typeof problems.$inferSelect }[]>; notes: Read<Note[]> };

/** One order's problem, for a caller that has its own way to know who may see it. */
export function problemReads(db: Database, whereOrder: SQL | undefined): ProblemReads {
  const { number, kind, text, cause, createdAt } = problemNotes;
  return {
    rows: db
      .select({ row: problems })
      .from(orders)
      .innerJoin(problems, eq(problems.orderReference, orders.reference))
      .where(whereOrder),
    notes: db
      .select({ number, kind, text, cause, createdAt })
      .from(orders)
      .innerJoin(problemNotes, eq(problemNotes.orderReference, orders.reference))
      .where(whereOrder)
      .orderBy(number),
  };
}

export function toProblem({ rows: [found], notes }: RowsOf<ProblemReads>): Problem | null {
  return found ? { orderReference: found.row.orderReference, status: found.row.status, notes } : null;
}

export function parseNote(typed: string | undefined, { optional = false } = {}): Result<string> {
  return parseText(typed, {
    field: "message",
    label: "A message",
    maxLength: maxNoteLength,
    multiline: true,
    optional,
  });
}

export function noteById(db: Database, { orderReference, number }: NoteId): Read<Note[]> {
  return db
    .select()
    .from(problemNotes)
    .where(and(eq(problemNotes.orderReference, orderReference), eq(problemNotes.number, number)));
}
