import { and, desc, eq } from "drizzle-orm";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import { debtHistory, type StatementLine, toStatementLine } from "#domain/money/wallet";
import {
  adminsOnly,
  isAdmin,
  noSuchUser,
  type PrivateNote,
  privateNoteOf,
  type Restriction,
  restrictionsOf,
  type User,
  userById,
} from "#domain/people/accounts";
import { isCancelled, isTaken } from "#domain/selling/orders";
import { topUps } from "#tables/money/top-ups";
import { paidInTotals } from "#tables/money/wallet";
import { orders, orderTotals } from "#tables/selling/orders";
import { problems } from "#tables/selling/problems";
import { guestAccountId } from "#values/guests";
import { ok, type Result } from "#values/result";

export interface UserOverview {
  user: User;
  /** Of their own orders since they joined, without those rejected or refunded. The profit is the shop's. */
  totals: { orders: number; spentPesewas: number; profitPesewas: number; paidInPesewas: number };
  /** The latest few of each, newest first. */
  recent: RowsOf<ReturnType<typeof recentReads>>;
  /** The latest changes of their debt. */
  debtLines: StatementLine[];
  note: PrivateNote | null;
  restrictions: Restriction[];
}

/** Enough to see what someone has been doing. The full lists are a tap away. */
const recentCount = 3;
/** More, because no other list shows one user's problems. */
const problemCount = 10;

/** One round trip, which reads totals and the latest few rows, however long the user's history is. */
export async function getUserOverview(
  { db }: Shop,
  admin: User,
  userId: string,
): Promise<Result<UserOverview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { found, bought, paidIn, debts, notes, restrictions, ...recent } = await read(db, {
    found: userById(db, userId),
    bought: db
      .select()
      .from(orderTotals)
      .where(
        and(eq(orderTotals.scope, "buyer"), eq(orderTotals.period, "ever"), eq(orderTotals.subject, userId)),
      ),
    paidIn: db.select().from(paidInTotals).where(eq(paidInTotals.userId, userId)),
    debts: debtHistory(db, userId, recentCount),
    notes: privateNoteOf(db, userId),
    restrictions: restrictionsOf(db, userId),
    ...recentReads(db, userId),
  });
  const [user] = found;
  if (!user || user.id === guestAccountId) return noSuchUser;
  const { count = 0, pricePesewas = 0, costPesewas = 0 } = bought[0] ?? {};
  return ok({
    user,
    totals: {
      orders: count,
      spentPesewas: pricePesewas,
      profitPesewas: pricePesewas - costPesewas,
      paidInPesewas: paidIn[0]?.amountPesewas ?? 0,
    },
    recent,
    debtLines: debts.map(toStatementLine),
    note: notes[0] ?? null,
    restrictions,
  });
}

function recentReads(db: Database, userId: string) {
  const { reference, network, offer, receiver, status, createdAt } = orders;
  const { orderReference, complaint, isAnswered } = problems;
  return {
    orders: db
      .select({ reference, network, offer, receiver, status, isCancelled, isTaken, createdAt })
      .from(orders)
      .where(eq(orders.userId, userId))
      .orderBy(desc(createdAt), desc(orders.id))
      .limit(recentCount),
    topUps: db
      .select({
        reference: topUps.reference,
        amountPesewas: topUps.amountPesewas,
        status: topUps.status,
        createdAt: topUps.createdAt,
      })
      .from(topUps)
      .where(eq(topUps.userId, userId))
      .orderBy(desc(topUps.createdAt), desc(topUps.id))
      .limit(recentCount),
    problems: db
      .select({
        orderReference,
        complaint,
        isAnswered,
        status: problems.status,
        createdAt: problems.createdAt,
      })
      .from(problems)
      .where(eq(problems.userId, userId))
      .orderBy(desc(problems.createdAt), desc(problems.id))
      .limit(problemCount),
  };
}
