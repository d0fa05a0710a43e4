import { and, asc, count, desc, eq, gt, lt, not, type SQL, sql } from "drizzle-orm";
import { cleanReference, type Database, type Read, read, type Shop, unindexed } from "#domain/kernel";
import { handlesOrders, isAdmin, type User } from "#domain/people/accounts";
import type { Network } from "#values/networks";
import { type Outcome, type ShownStatus, shownStatus } from "#values/outcomes";
import { badCursor, type Page } from "#values/page";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { isCancelled, isTaken, type Order } from "./order";
import { isDelivered, isOnTheWay } from "./status-filters";
import { orders } from "./tables";

export interface LotSummary {
  lot: string;
  size: number;
  counts: Record<Outcome, number>;
  /** Staff get the amounts of their own lots only. */
  paidPesewas?: number;
  refundedPesewas?: number;
  createdAt: number;
}

const { id, reference, network, offer, receiver, status, isRefunded, isRedelivering, reason } = orders;
const rowColumns = {
  id,
  reference,
  network,
  offer,
  receiver,
  status,
  isRefunded,
  isRedelivering,
  isCancelled,
  isTaken,
  reason,
  customerName: orders.customerName,
};

export type LotRow = Pick<Order, keyof typeof rowColumns>;

/** Only what a row shows, since a phone refetches a page of them at every change. */
export type ShownLotRow = Omit<LotRow, "status" | "isCancelled" | "isTaken"> & { status: ShownStatus };

/** As much of an open order as it takes to say how long it should wait. */
export type WaitingOrder = Pick<Order, "network" | "isTaken" | "createdAt" | "lotSize">;

export interface LotQuery {
  outcome?: Outcome | undefined;
  cursor?: string | undefined;
}

const lotPageSize = 25;
const noSuchLot: Refusal = refuse("not_found", "There is no such list.");

const withOutcome: Record<Outcome, SQL> = {
  delivered: isDelivered,
  waiting: isOnTheWay,
  failed: sql`(${status} = 'rejected' or ${isRefunded})`,
};

/** A lot's summary, one page of its orders in their original order, and one open order of each kind. */
export async function getLot(
  shop: Shop,
  viewer: User,
  name: string,
  { outcome, cursor }: LotQuery = {},
): Promise<Result<{ summary: LotSummary; page: Page<ShownLotRow>; open: WaitingOrder[] }>> {
  const [, direction, at] = /^(after|before)-(\d{1,15})$/.exec(cursor ?? "") ?? [];
  if (cursor && !direction) return badCursor;
  const backwards = direction === "before";
  const position = direction ? (backwards ? lt : gt)(id, Number(at)) : undefined;
  const { tally, found } = await read(shop.db, {
    tally: tallyWhere(shop.db, inLot(viewer, name)),
    found: shop.db
      .select(rowColumns)
      .from(orders)
      .where(and(inLot(viewer, name), position, unindexed(outcome && withOutcome[outcome])))
      .orderBy(backwards ? desc(id) : asc(id))
      .limit(lotPageSize + 1),
  });
  const summary = summarize(viewer, name, tally);
  if (!summary.ok) return summary;
  const more = found.length > lotPageSize;
  const rows = backwards ? found.slice(0, lotPageSize).reverse() : found.slice(0, lotPageSize);
  const [first, last] = [rows[0], rows.at(-1)];
  const next = last && (backwards || more) ? `after-${last.id}` : null;
  const previous = first && (backwards ? more : direction) ? `before-${first.id}` : null;
  return ok({
    summary: summary.value,
    page: { rows: rows.map(toShown), next, previous },
    open: tally.flatMap(openKinds),
  });
}

function toShown({ status, isCancelled, isTaken, ...row }: LotRow): ShownLotRow {
  return { ...row, status: shownStatus({ status, isCancelled, isTaken }) };
}

export async function getLotSummary(shop: Shop, viewer: User, name: string): Promise<Result<LotSummary>> {
  return summarize(viewer, name, await tallyWhere(shop.db, inLot(viewer, name)));
}

/** Every order of a lot, with no price. A lot's size is bounded, so this is one read. */
export async function getLotRows(shop: Shop, viewer: User, name: string): Promise<Result<LotRow[]>> {
  const rows = await shop.db.select(rowColumns).from(orders).where(inLot(viewer, name)).orderBy(id);
  return rows.length > 0 ? ok(rows) : noSuchLot;
}

/** Someone else's lot matches nothing, so that guessing a reference does not reveal that it exists. */
export function inLot(viewer: User, name: string): SQL | undefined {
  return and(
    eq(orders.lot, cleanReference(name)),
    handlesOrders(viewer) ? undefined : unindexed(eq(orders.userId, viewer.id)),
  );
}

interface Tally extends Record<Outcome, number> {
  userId: string;
  size: number;
  paidPesewas: number;
  refundedPesewas: number;
  createdAt: number;
  /** The networks of its open orders that have a holder, and of those that have none, as JSON lists. */
  takenNetworks: string;
  untakenNetworks: string;
}

/** Counts in one pass over the lot. `GROUP BY` would sort it, which reads every row again. */
function tallyWhere(db: Database, where: SQL | undefined): Read<Tally[]> {
  const counted = (outcome: Outcome): SQL<number> => sql`count(*) filter (where ${withOutcome[outcome]})`;
  const openNetworks = (condition: SQL): SQL<string> =>
    sql`json_group_array(distinct ${network}) filter (where ${status} in ('pending', 'processing') and ${condition})`;
  return db
    .select({
      userId: orders.userId,
      size: count(),
      delivered: counted("delivered"),
      waiting: counted("waiting"),
      failed: counted("failed"),
      paidPesewas: sql<number>`sum(${orders.pricePesewas})`,
      refundedPesewas: sql<number>`sum((${orders.pricePesewas} - ${orders.reversedPesewas}) * ${isRefunded})`,
      createdAt: orders.createdAt,
      takenNetworks: openNetworks(isTaken),
      untakenNetworks: openNetworks(not(isTaken)),
    })
    .from(orders)
    .where(where);
}

function summarize(viewer: User, name: string, [tally]: Tally[]): Result<LotSummary> {
  if (!tally?.size) return noSuchLot;
  const { size, delivered, waiting, failed, paidPesewas, refundedPesewas, createdAt } = tally;
  return ok({
    lot: cleanReference(name),
    size,
    counts: { delivered, waiting, failed },
    ...((isAdmin(viewer) || tally.userId === viewer.id) && { paidPesewas, refundedPesewas }),
    createdAt,
  });
}

function openKinds({ takenNetworks, untakenNetworks, size, createdAt }: Tally): WaitingOrder[] {
  const kinds = (json: string, isTaken: boolean): WaitingOrder[] =>
    (JSON.parse(json) as Network[]).map((network) => ({ network, isTaken, createdAt, lotSize: size }));
  return [...kinds(takenNetworks, true), ...kinds(untakenNetworks, false)];
}
