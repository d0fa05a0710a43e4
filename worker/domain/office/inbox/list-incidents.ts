import { and, eq, sql } from "drizzle-orm";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { among, type Database, type Read, read, type Shop } from "#domain/kernel";
import { nameOfJob } from "#domain/kernel/outbox";
import { adminsOnly, handlesOrders, isAdmin, type Role } from "#domain/people/accounts";
import { orders } from "#domain/selling/orders";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";
import { type IncidentKind, incidentKindNames, incidentKinds, isStored } from "#values/incidents";
import { ok, type Result } from "#values/result";

export interface ListedIncident {
  /** What a remedy is applied to. */
  subject: string;
  /** What to call a subject that is a supplier. */
  label?: string;
  /** The bundle of an order, or the kind and subject of a job. */
  summary: string | null;
  /** The attempt that holds the order. An admin's finding applies to that attempt only. */
  attempt: string | null;
  detail: string;
  since: number;
}

/** The incidents of one kind, the oldest first. */
export type IncidentGroup = { kind: IncidentKind; items: ListedIncident[]; hasMore: boolean };

/** Also the most that one remedy touches, so that it stays within one request's calls. */
export const maxInGroup = 100;

/** The open incidents that this admin handles, the most urgent kind first. */
export async function listIncidents(shop: Shop, admin: Role): Promise<Result<IncidentGroup[]>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const kinds = incidentKindsFor(admin);
  const found = await read(db, Object.fromEntries(kinds.map((kind) => [kind, incidentsOfKind(db, kind)])));
  const groups = kinds.map((kind) => {
    // A detail quotes the supplier, who may name a cost or a balance.
    const rows = (found[kind] ?? []).map((row) => ({
      ...row,
      ...(!isAdmin(admin) && !incidentKinds[kind].isForStaff && { detail: "" }),
      ...(incidentKinds[kind].about === "supplier" && { label: supplierLabel(shop, row.subject) }),
    }));
    return { kind, items: rows.slice(0, maxInGroup), hasMore: rows.length > maxInGroup };
  });
  return ok(groups.filter(({ items }) => items.length > 0));
}

export function incidentKindsFor(user: Role): IncidentKind[] {
  return incidentKindNames.filter((kind) => {
    const { about, isForStaff } = incidentKinds[kind];
    return (about === "order" || isForStaff ? handlesOrders : isAdmin)(user);
  });
}

export function incidentsOfKind(
  db: Database,
  kind: IncidentKind,
  subjects?: string[],
): Read<ListedIncident[]> {
  if (!isStored(kind)) {
    const hasStatus = eq(jobs.status, kind === "job_dead" ? "dead" : "waiting");
    return db
      .select({
        subject: sql<string>`cast(${jobs.id} as text)`,
        summary: sql`${jobs.kind} || ' ' || ${jobs.subject}`.mapWith((job: string) =>
          job.replace(/^\w+/, nameOfJob),
        ),
        attempt: sql<null>`null`,
        detail: jobs.problem,
        since: jobs.createdAt,
      })
      .from(jobs)
      .where(and(hasProblem, hasStatus, subjects && among(jobs.id, subjects.map(Number))))
      .orderBy(jobs.id)
      .limit(maxInGroup + 1);
  }
  return db
    .select({
      subject: incidents.subject,
      summary: bundle,
      attempt: sql<string | null>`iif(${orders.holderKind} = 'supplier', ${orders.holderId}, null)`,
      // A detail begins with its bundle, for the chat, and here that is shown beside it.
      detail: sql<string>`replace(${incidents.detail}, coalesce(${bundle} || '. ', ''), '')`,
      since: incidents.createdAt,
    })
    .from(incidents)
    .leftJoin(orders, eq(orders.reference, incidents.subject))
    .where(and(eq(incidents.kind, kind), subjects && among(incidents.subject, subjects)))
    .orderBy(incidents.createdAt)
    .limit(maxInGroup + 1);
}

/** The empty string is not a parameter, because SQLite uses a partial index only for a literal condition. */
const hasProblem = sql`${jobs.problem} != ''`;

/** As `describeOrder` words it. */
const bundle = sql<string | null>`iif(${orders.offer} = ${orders.network}, '', ${orders.network} || ' ')
  || ${orders.offer} || ' for ' || ${orders.receiver}`;
