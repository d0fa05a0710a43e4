// All the unknown orders of a supplier are one incident, whose detail counts them.
import { count, min, notExists, sql } from "drizzle-orm";
import { type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { commit, type Read, read, type Shop, type Write } from "#domain/kernel";
import {
  incidentsMatching,
  incidentWrites,
  rewordIncidentWrites,
  withdrawIncidentsWrite,
} from "#domain/kernel/incidents";
import { type OrdersChange, orders } from "#domain/selling/orders";
import { inFlightMs, isInFlight } from "../attempts/attempt";
import type { RecordedReport } from "../attempts/record-report";
import { attempts } from "../tables";
import { isUnsettled } from "./unsettled";

const kind = "supplier_unknowns";

/** The first look-up is due after 40 seconds. By this age it has been made, or something is holding it up. */
const overdueMs = 90_000;

/** Each report counts again, so the count stops here. The list gives the whole number. */
export const maxCounted = 200;

const unseenAdvice =
  ". The shop no longer has the API key that sent those marked “Other key”: look in that account's dashboard, or put the key back.";

const describeCount = sql<string>`iif(count(*) > ${maxCounted}, ${`Over ${maxCounted} orders`},
  printf('%d order%s', count(*), iif(count(*) = 1, '', 's')))
  || iif(max(is_unseen), ${unseenAdvice}, '')`;

/** Opens the incident when the shop's own first try has not settled an attempt, and keeps its count true. */
export function unknownReportWrites(shop: Shop, { attempt, report, state }: RecordedReport): Write[] {
  // `unknownOrderWrites` has counted an admin's findings, once for all of them.
  if (attempt.state !== "unknown" || report.source === "admin") return [];
  const { supplier } = attempt;
  if (state !== "unknown") {
    const wasCounted = attempt.lastReplyNumber > 0 || !isInFlight(attempt, shop.now());
    return wasCounted ? recountWrites(shop, supplier) : [];
  }
  const isLookUpToCome =
    report.source !== "resend" && (report.source === "send" || isInFlight(attempt, shop.now()));
  return isLookUpToCome && supplierOf(shop, supplier)?.lookUp
    ? recountWrites(shop, supplier)
    : openUnknownsWrites(shop, supplier);
}

/** Counts again when an admin settles, or overrules, orders that suppliers hold. */
export function unknownOrderWrites(shop: Shop, { actorId, steps }: OrdersChange): Write[] {
  if (actorId === null) return [];
  const suppliers = steps.flatMap(({ order }) => (order.holderKind === "supplier" && order.supplier) || []);
  return [...new Set(suppliers)].flatMap((supplier) => recountWrites(shop, supplier));
}

type Tally = { supplier: SupplierName; size: number; detail: string; since: number | null };

/** A row for each supplier that has unknown orders. */
export function unknownTallies(shop: Shop): Read<Tally[]> {
  return shop.db
    .select({
      supplier: attempts.supplier,
      size: count().as("size"),
      detail: describeCount.as("detail"),
      since: min(attempts.createdAt).as("since"),
    })
    .from(attempts)
    .crossJoin(orders)
    .where(isUnsettled(shop))
    .groupBy(attempts.supplier);
}

/** Catches what no report tells of, such as a runner that died in mid-call. */
export function sweepUnknowns(shop: Shop): Promise<void> {
  return reviewUnknowns(shop, () => overdueMs);
}

/** A supplier that answers nothing is not asked about its orders, so there is no first look-up to wait for. */
export function reportUnknownsOfSilent(shop: Shop, silent: SupplierName): Promise<void> {
  return reviewUnknowns(shop, (supplier) => (supplier === silent ? inFlightMs : overdueMs));
}

async function reviewUnknowns(shop: Shop, patienceMs: (supplier: SupplierName) => number): Promise<void> {
  const { db } = shop;
  const { open, tallies } = await read(db, {
    open: incidentsMatching(db, { kinds: [kind] }),
    tallies: unknownTallies(shop),
  });
  const overdue = tallies.filter(
    ({ supplier, since }) =>
      shop.now() - (since ?? 0) >= patienceMs(supplier) && !open.some(({ subject }) => subject === supplier),
  );
  const miscounted = open.filter(
    ({ subject, detail }) => detail !== tallies.find(({ supplier }) => supplier === subject)?.detail,
  );
  await commit(db, [
    ...overdue.flatMap(({ supplier }) => openUnknownsWrites(shop, supplier)),
    ...miscounted.flatMap(({ subject }) => recountWrites(shop, subject)),
  ]);
}

export function openUnknownsWrites(shop: Shop, supplier: SupplierName): Write[] {
  return [
    ...incidentWrites(shop, [{ kind, subject: supplier, detail: "" }]),
    ...recountWrites(shop, supplier),
  ];
}

/**
 * The database counts, inside the transaction, so that racing reports cannot leave a stale number. No admin is
 * named as having settled it, since the shop or another admin may settle the rest.
 */
function recountWrites(shop: Shop, subject: SupplierName): Write[] {
  const some = sql`(select is_unseen from ${attempts} cross join ${orders}
    where ${isUnsettled(shop, subject)} limit ${maxCounted + 1})`;
  return [
    withdrawIncidentsWrite(shop.db, { kinds: [kind], subject }, notExists(some)),
    ...rewordIncidentWrites(shop, { kind, subject, detail: sql`(select ${describeCount} from ${some})` }),
  ];
}
