import { and, eq, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { StoredIncidentKind } from "#values/incidents";
import { among, insertRows } from "../database/rows";
import type { Read, Write } from "../database/transaction";
import { defineEvent, eventWrites } from "../events";
import type { Database, Shop } from "../shop";
import { incidents } from "./tables";

/** The payload is its subject. */
export const incidentOpened = defineEvent<string>();
/** Open incidents were reworded or closed. */
export const incidentsChanged = defineEvent<{
  actorId: string | null;
  subjects: readonly string[];
  kinds: readonly string[];
}>();

export type Incident = Pick<typeof incidents.$inferSelect, "kind" | "subject" | "detail">;

/** Matches every incident that has one of the kinds and the subject, as far as each is given. */
type Filter = { kinds?: readonly StoredIncidentKind[]; subject?: string };

/** Opens incidents. One that is open already only takes the new detail, so an admin hears of it once. */
export function incidentWrites(shop: Shop, opened: readonly Incident[]): Write[] {
  const createdAt = shop.now();
  const rows = opened.map((incident) => ({ ...incident, detail: incident.detail.slice(0, 1000), createdAt }));
  const onConflict = "on conflict do update set detail = excluded.detail where detail != excluded.detail";
  const events = eventWrites(shop, incidentOpened, ...opened.map(({ subject }) => subject));
  return [...insertRows(incidents, rows, onConflict), ...events];
}

/** Updates an incident's detail if it is open, and opens none. */
export function rewordIncidentWrites(
  shop: Shop,
  { kind, subject, detail }: Omit<Incident, "detail"> & { detail: string | SQL },
  actorId: string | null = null,
): Write[] {
  const isIt = matching({ kinds: [kind], subject });
  return [
    shop.db.update(incidents).set({ detail }).where(isIt),
    ...eventWrites(shop, incidentsChanged, { actorId, subjects: [subject], kinds: [kind] }),
  ];
}

/** `actorId` is the admin who is shown as having settled them. */
export function closeIncidentWrites(
  shop: Shop,
  kinds: readonly StoredIncidentKind[],
  subjects: readonly string[],
  actorId: string | null = null,
): Write[] {
  if (subjects.length === 0) return [];
  return [
    withdrawIncidentsWrite(shop.db, { kinds }, among(incidents.subject, subjects)),
    ...eventWrites(shop, incidentsChanged, { actorId, subjects, kinds }),
  ];
}

/**
 * Deletes incidents and tells nobody. After `incidentWrites`, with a condition, it takes back an incident
 * whose cause ended between the read and the commit.
 */
export function withdrawIncidentsWrite(db: Database, filter: Filter, condition?: SQL): Write {
  return db.delete(incidents).where(and(matching(filter), condition));
}

export function incidentsMatching(db: Database, filter: Filter): Read<Incident[]> {
  return db.select().from(incidents).where(matching(filter));
}

/** A condition for another feature's query: whether such an incident is open. */
export function hasIncident(kind: StoredIncidentKind | SQL, subject: SQLWrapper): SQL {
  return sql`exists (select 1 from ${incidents} where ${incidents.subject} = ${subject} and ${incidents.kind} = ${kind})`;
}

function matching({ kinds, subject }: Filter): SQL | undefined {
  const hasSubject = subject === undefined ? undefined : eq(incidents.subject, subject);
  return and(hasSubject, kinds && inArray(incidents.kind, kinds));
}
