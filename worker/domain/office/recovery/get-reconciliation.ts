import { and, count, eq, inArray, isNull, notInArray, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { cleanReference, type Database, type Read, read, type Shop } from "#domain/kernel";
import { canTransfer, type Payout, payoutsWhere } from "#domain/money/payouts";
import { restoreStop } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { type ListedGuestRefund, toListedRefund } from "#domain/selling/checkout";
import { orders } from "#domain/selling/orders";
import { incidents } from "#tables/kernel/incidents";
import { earningsAccounts } from "#tables/money/earnings";
import { payouts } from "#tables/money/payouts";
import { guestRefunds } from "#tables/selling/checkout/guest-refunds";
import { guestAccountId } from "#values/guests";
import { parsePhone } from "#values/phone";
import { ok, type Result } from "#values/result";
import { type Finding, isUnsettled, reconciliation } from "./findings";
import { restoreFindings } from "./tables";

/** Of each list. A search finds the others. */
const maxListed = 50;

/** The agent whom a missing transfer most likely paid, with her earnings in the restored books. */
export type LikelyAgent = { username: string; phone: string; earnedPesewas: number };

export interface Reconciliation {
  since: number;
  askedAt: number | null;
  problem: string;
  isConnected: boolean;
  /** The backup has earnings or guests. If not, only what began after it can need recording. */
  hasHistory: boolean;
  counts: Partial<Record<Finding["state"], number>>;
  differences: (Finding & { agent: LikelyAgent | null })[];
  /** What has been brought into the books, and Paystack's refunds of payments that the books lack. */
  settled: Finding[];
  unknownRefunds: Finding[];
  waitingPayouts: Payout[];
  owedRefunds: ListedGuestRefund[];
  heldGuestOrders: number;
  /** A list is longer than what is shown of it. */
  hasMore: boolean;
}

/** Null when nothing is stopped. `search` is a whole reference or a phone number. */
export async function getReconciliation(
  shop: Shop,
  admin: User,
  search = "",
): Promise<Result<Reconciliation | null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const rows = await read(shop.db, reconciliationReads(shop.db, search));
  if (!restoreStop.from(rows.stop).isStopped) return ok(null);
  const { since, askedAt, problem } = reconciliation.from(rows.state);
  const agents = [...rows.payees, ...rows.owners];
  const lists = [rows.differences, rows.settled, rows.unknownRefunds, rows.waiting, rows.owed];
  const shown = <Row>(list: Row[]): Row[] => list.slice(0, maxListed);
  return ok({
    since,
    askedAt: askedAt || null,
    problem,
    isConnected: canTransfer(shop),
    hasHistory: rows.guests.length + rows.earners.length > 0,
    counts: Object.fromEntries(rows.counts.map(({ state, size }) => [state, size])),
    differences: shown(rows.differences).map((finding) => ({
      ...finding,
      agent: agents.find(({ paidTo }) => paidTo === finding.phone) ?? null,
    })),
    settled: shown(rows.settled),
    unknownRefunds: shown(rows.unknownRefunds),
    waitingPayouts: shown(rows.waiting),
    owedRefunds: shown(rows.owed).map(toListedRefund),
    heldGuestOrders: rows.held[0]?.size ?? 0,
    hasMore: lists.some((list) => list.length > maxListed),
  });
}

function reconciliationReads(db: Database, search: string) {
  const limit = maxListed + 1;
  const size = count().as("size");
  const { kind, state, reference, phone } = restoreFindings;
  const findingsWhere = (where: SQL | undefined): Read<Finding[]> =>
    db
      .select()
      .from(restoreFindings)
      .where(and(where, matching(search, phone, reference)))
      .orderBy(kind, restoreFindings.sentAt)
      .limit(limit);
  const isWaiting = and(eq(payouts.status, "pending"), matching(search, payouts.phone, payouts.reference));
  // Only Paystack's answer settles a refund that it was asked for.
  const isOwed = and(
    isNull(guestRefunds.closedAt),
    notInArray(guestRefunds.state, ["unknown", "pending"]),
    matching(search, guestRefunds.payerPhone, guestRefunds.reference, guestRefunds.paymentReference),
  );
  return {
    stop: restoreStop.query(db),
    state: reconciliation.query(db),
    guests: db.select({ id: users.id }).from(users).where(eq(users.id, guestAccountId)),
    earners: db.select({ id: earningsAccounts.userId }).from(earningsAccounts).limit(1),
    counts: db.select({ state, size }).from(restoreFindings).groupBy(state),
    differences: findingsWhere(isUnsettled),
    settled: findingsWhere(eq(state, "settled")),
    unknownRefunds: findingsWhere(and(eq(kind, "refund"), eq(state, "missing"))),
    ...likelyAgentReads(db),
    waiting: payoutsWhere(db, isWaiting, { orderBy: [sql`${payouts.createdAt}`], limit }),
    owed: db.select().from(guestRefunds).where(isOwed).orderBy(guestRefunds.createdAt).limit(limit),
    held: db
      .select({ size })
      .from(incidents)
      .innerJoin(orders, eq(orders.reference, incidents.subject))
      .where(and(eq(incidents.kind, "restored_order"), sql`+${orders.userId} = ${guestAccountId}`)),
  };
}

/** Those who have asked for a payout to a missing transfer's number, and those whose own number it is. */
function likelyAgentReads(
  db: Database,
): Record<"payees" | "owners", Read<(LikelyAgent & { paidTo: string })[]>> {
  const phones = db.select({ phone: restoreFindings.phone }).from(restoreFindings).where(isUnsettled);
  const earnedPesewas = sql<number>`coalesce((select pending_pesewas + available_pesewas - debt_pesewas
    from ${earningsAccounts} where earnings_accounts.user_id = users.id), 0)`.as("earned");
  const agent = { username: users.username, phone: users.phone, earnedPesewas };
  return {
    payees: db
      .selectDistinct({ ...agent, paidTo: sql<string>`${payouts.phone}`.as("paid_to") })
      .from(payouts)
      .innerJoin(users, eq(users.id, payouts.userId))
      .where(inArray(payouts.phone, phones)),
    owners: db
      .select({ ...agent, paidTo: sql<string>`${users.phone}`.as("paid_to") })
      .from(users)
      .where(inArray(users.phone, phones)),
  };
}

function matching(search: string, phone: SQLiteColumn, ...references: SQLiteColumn[]): SQL | undefined {
  if (search === "") return undefined;
  const typed = parsePhone(search);
  if (typed.ok) return eq(phone, typed.value);
  return or(...references.map((column) => eq(column, cleanReference(search))));
}
