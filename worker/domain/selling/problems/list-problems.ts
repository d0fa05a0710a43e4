import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { type Database, type Keyset, keyset, type Read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User, users } from "#domain/people/accounts";
import { type Order, orders } from "#domain/selling/orders";
import type { Page, PageRequest } from "#values/page";
import { ok, type Result } from "#values/result";
import type { ProblemStatus } from "./problem";
import { problems } from "./tables";

/** A problem with enough of its order to identify it, and no price or cost. */
export type ListedProblem = typeof problems.$inferSelect &
  Pick<Order, "network" | "offer" | "receiver" | "username" | "userPhone">;

export async function listProblems(
  { db }: Shop,
  admin: User,
  { status = "open", ...request }: PageRequest & { status?: ProblemStatus | undefined },
): Promise<Result<Page<ListedProblem>>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const page = keyset(problems, request);
  if (!page.ok) return page;
  const where = and(eq(problems.status, status), page.value.where);
  return ok(page.value.toPage(await problemsWhere(db, where, page.value)));
}

export function problemsWhere(
  db: Database,
  where: SQL | undefined,
  page?: Pick<Keyset, "orderBy" | "limit">,
): Read<ListedProblem[]> {
  const { network, offer, receiver } = orders;
  return db
    .select({
      ...getTableColumns(problems),
      network,
      offer,
      receiver,
      username: users.username,
      userPhone: sql<string>`coalesce(${orders.payerPhone}, ${users.phone})`,
    })
    .from(problems)
    .innerJoin(orders, eq(orders.reference, problems.orderReference))
    .innerJoin(users, eq(users.id, problems.userId))
    .where(where)
    .orderBy(...(page?.orderBy ?? [problems.id]))
    .limit(page?.limit ?? -1);
}
