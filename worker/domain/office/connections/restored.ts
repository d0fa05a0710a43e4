// A key in a backup may since have been replaced because it leaked, so none is used until an admin confirms it.
import { eq } from "drizzle-orm";
import { auditWrite, commit, type Shop, type Write, withRetries } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { confirmIdentity, type Proof, type User } from "#domain/people/accounts";
import { formatDateTime } from "#values/dates";
import { groupBy } from "#values/group-by";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { alertOf, alertWrites } from "./alert";
import { claimWrites, nextVersion, refuseUnlessAdmin, versionOf } from "./change";
import { type Connection, loadConnections } from "./saved";
import { type ConnectionState, stateOf, wouldGoBackToTest } from "./state";
import { connections } from "./tables";
import { takeUpWrites } from "./take-up";
import { registerWebhook } from "./webhook";

/** For the first transaction of a recovery. `replaced` are the rows that the shop had just before the restore. */
export async function holdRestoredKeyWrites(shop: Shop, replaced: readonly Connection[]): Promise<Write[]> {
  const { db } = shop;
  const restored = await loadConnections(db);
  const rows = [...groupBy([...restored, ...replaced], ({ service }) => service).values()].flatMap(heldRow);
  const held = rows
    .filter(({ isRestored }) => isRestored)
    .map(({ service, changedAt }) => ({
      kind: "restored_key" as const,
      subject: service,
      detail: `${shop.services.find(({ name }) => name === service)?.label ?? service}, as saved on ${formatDateTime(changedAt)}.`,
    }));
  return [
    ...rows.map((row) =>
      db.insert(connections).values(row).onConflictDoUpdate({ target: connections.service, set: row }),
    ),
    ...incidentWrites(shop, held),
  ];
}

/**
 * Merges a service's rows, of which the backup's comes first. The backup's key is kept if it has one, and otherwise
 * one that was saved later: the Worker's secret that it replaced may have leaked or be a test key, and must stay out.
 */
function heldRow(rows: Connection[]): Connection | [] {
  const kept = rows.find(({ sealed }) => sealed) ?? rows[0];
  if (!kept) return [];
  return {
    ...kept,
    isRestored: kept.sealed !== null,
    wasLive: rows.some(({ wasLive }) => wasLive),
    version: Math.max(...rows.map(({ version }) => version)) + 1,
  };
}

/** For a step after a restore that would take a service that is only held for one that is not connected. */
export async function refuseWhileKeysHeld({ db }: Shop): Promise<Refusal | undefined> {
  if ((await db.$count(connections, eq(connections.isRestored, true))) === 0) return undefined;
  return refuse("wrong_status", "First confirm, replace or remove the restored keys under Connections.");
}

/** Puts these services' restored keys to use. One that is no longer held is passed over, so a repeat does nothing. */
export async function confirmRestoredKeys(
  shop: Shop,
  admin: User,
  names: string[],
  proof: Proof,
): Promise<Result<null>> {
  const refusal = refuseUnlessAdmin(admin);
  if (refusal) return refusal;
  if (names.length === 0) return invalid("services", "Tick each key that is still the right one.");
  const held = await loadHeld(shop, names);
  if (held.length === 0) return ok(null);
  const test = held.find((state) => wouldGoBackToTest(state, state.settings));
  if (test) {
    const problem = `${test.service.label}'s restored key is a test key, and this shop has had a live one. Replace it with the live key.`;
    return invalid("services", problem);
  }
  const proven = await confirmIdentity(shop, admin, proof);
  if (!proven.ok) return proven;

  await withRetries(shop, async () => {
    const states = await loadHeld(shop, names);
    if (states.length === 0) return;
    const action = `confirmed the restored keys of ${states.map(({ service }) => service.label).join(", ")}`;
    await commit(shop.db, [
      ...states.flatMap((state) => confirmWrites(shop, admin, state)),
      auditWrite(shop, admin.id, action),
      ...alertWrites(shop, await alertOf(shop, admin, action)),
    ]);
  });
  await shop.connector.reload();
  for (const { service } of held) await registerWebhook(shop, service.name);
  return ok(null);
}

async function loadHeld(shop: Shop, names: string[]): Promise<ConnectionState[]> {
  const rows = await loadConnections(shop.db);
  return shop.services
    .filter(({ name }) => names.includes(name))
    .map((service) => stateOf(shop, service, rows))
    .filter(({ source }) => source === "restored");
}

function confirmWrites(shop: Shop, admin: User, state: ConnectionState): Write[] {
  const { service } = state;
  return [
    shop.db
      .update(connections)
      .set({
        isRestored: false,
        version: nextVersion(versionOf(state)),
        webhookProblem: service.registerWebhook ? "" : null,
        change: `confirmed the restored key of ${service.label}`,
        changedBy: admin.id,
        changedAt: shop.now(),
      })
      .where(eq(connections.service, service.name)),
    ...claimWrites(state),
    ...closeIncidentWrites(shop, ["restored_key"], [service.name], admin.id),
    ...takeUpWrites(shop, service),
  ];
}
