import { eq, getTableColumns, sql } from "drizzle-orm";
import { type Database, defineSetting, type Read, read, type Setting, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { dayMs } from "#values/dates";
import { ok, type Result } from "#values/result";
import { type Connection, hasTestKey } from "./saved";
import { type ConnectionState, isOn, stateOf } from "./state";
import { connections } from "./tables";

type Happening = { text: string; at: number };

export interface ConnectionNotices {
  /** A sentence for each service that is saved and does not work, or that takes play money. */
  faults: string[];
  /** What was done lately, the latest first. No admin can dismiss it, so one with no linked chat sees it too. */
  recent: Happening[];
}

/** Longer than a weekend. */
const recentMs = 3 * dayMs;

/** Who last viewed each service's secret, by the service's name. */
export const lastShowings: Setting<Record<string, Happening>> = defineSetting("connection_showings", {});

export function connectionsWithAdmins(db: Database): Read<(Connection & { admin: string })[]> {
  // A key that a restore kept may have been saved by an admin whom the backup lacks.
  const admin = sql<string>`coalesce(${users.username}, 'An admin')`.as("admin");
  return db
    .select({ ...getTableColumns(connections), admin })
    .from(connections)
    .leftJoin(users, eq(users.id, connections.changedBy));
}

/** For the dashboard. */
export async function getConnectionNotices(shop: Shop, admin: User): Promise<Result<ConnectionNotices>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const { rows, showings } = await read(db, {
    rows: connectionsWithAdmins(db),
    showings: lastShowings.query(db),
  });
  const changes = rows.map(({ admin, change, changedAt }) => ({ text: `${admin} ${change}`, at: changedAt }));
  return ok({
    faults: shop.services
      .map((service) => stateOf(shop, service, rows))
      .flatMap((state) => faultOf(state) ?? testModeWarning(state) ?? []),
    recent: [...changes, ...Object.values(lastShowings.from(showings))]
      .filter(({ at }) => at > shop.now() - recentMs)
      .sort((a, b) => b.at - a.at),
  });
}

/** A service at an address of its own is a stand-in, as in a rehearsal, where all money is play money. */
function testModeWarning(state: ConnectionState): string | null {
  const { service, settings } = state;
  const isStandIn = service.settings.url && settings[service.settings.url.name];
  if (!isOn(state) || !hasTestKey(service, settings) || isStandIn) return null;
  return `${service.label} has a test key, so anyone can buy real bundles with play money. Save the live key before you open.`;
}

export function faultOf({ service: { label }, source, row }: ConnectionState): string | null {
  if (source === "restored")
    return `${label} is off until you confirm, replace or remove the key that the restore brought back.`;
  if (source === "unreadable")
    return `${label} is off, because what is saved for it cannot be read or is incomplete. Replace it or remove it.`;
  if (!row?.webhookProblem) return null;
  return `${label} has not taken the shop's address, so nothing arrives from it. ${row.webhookProblem} The shop tries again every minute.`;
}
