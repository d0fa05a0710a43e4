// How the settings that admins saved and the Worker's secrets make up the settings in use.
import { z } from "zod";
import {
  type Database,
  enablingSetting,
  type ServiceDescription,
  type ServiceSetting,
  type ServiceSettings,
  type Vault,
} from "#domain/kernel";
import { connections } from "./tables";

export type Connection = typeof connections.$inferSelect;
export type SavedConnection = Pick<Connection, "service" | "sealed" | "isRestored">;

/** The rows as they were at one moment. They are still sealed, and may cross to a Durable Object. */
export type ConnectionsReading = { rows: SavedConnection[]; readAt: number };

/** Where a service's settings come from. It is off in the last three cases. */
export type Source = "saved" | "secret" | "none" | "restored" | "unreadable";

const sealedShape = z.object({ service: z.string(), values: z.record(z.string(), z.string()) });

export async function loadConnections(db: Database): Promise<Connection[]> {
  return db.select().from(connections);
}

/** Only what an isolate needs to use the keys. */
export async function loadSavedConnections(db: Database): Promise<SavedConnection[]> {
  const { service, sealed, isRestored } = connections;
  return db.select({ service, sealed, isRestored }).from(connections);
}

/**
 * A saved setting wins over the Worker's secret of that name. A service whose saved settings cannot be used is
 * off, and does not fall back to the secret, which an admin chose to replace.
 */
export function settingsInUse<Settings extends ServiceSettings>(
  services: readonly ServiceDescription[],
  secrets: Settings,
  vault: Vault,
  rows: readonly SavedConnection[],
): Settings {
  const changes = services.map((service): ServiceSettings => {
    const row = rows.find((one) => one.service === service.name);
    if (!row?.sealed) return {};
    const off = { [enablingSetting(service)]: undefined, [service.settings.key.name]: undefined };
    return (!row.isRestored && openSaved(service, secrets, vault, row)) || off;
  });
  return Object.assign({}, secrets, ...changes);
}

export function sourceOf(
  service: ServiceDescription,
  secrets: ServiceSettings,
  vault: Vault,
  row: SavedConnection | undefined,
): Source {
  if (!row?.sealed) return secrets[enablingSetting(service)] ? "secret" : "none";
  if (!openSaved(service, secrets, vault, row)) return "unreadable";
  return row.isRestored ? "restored" : "saved";
}

/** The service's name is sealed too, so that a key cannot be moved to another service's row. */
export function seal(service: ServiceDescription, vault: Vault, values: ServiceSettings): string {
  return vault.seal(JSON.stringify({ service: service.name, values }));
}

/** Undefined if nothing is saved, it was sealed under another key, or the service could not run with it. */
export function openSaved(
  service: ServiceDescription,
  secrets: ServiceSettings,
  vault: Vault,
  row: SavedConnection | undefined,
): ServiceSettings | undefined {
  const stored = row?.sealed ? unseal(vault, row.sealed) : undefined;
  if (stored?.service !== service.name) return undefined;
  const own = savableSettings(service).filter(({ name }) => stored.values[name]);
  if (own.some(({ name, schema }) => schema && !schema.safeParse(stored.values[name]).success))
    return undefined;
  const values = Object.fromEntries(own.map(({ name }) => [name, stored.values[name]]));
  return missingSetting(service, { ...secrets, ...values }) ? undefined : values;
}

function unseal(vault: Vault, sealed: string): z.output<typeof sealedShape> | undefined {
  try {
    return sealedShape.parse(JSON.parse(vault.open(sealed)));
  } catch {
    return undefined;
  }
}

/** Never an address: whoever could change one could have the keys sent to themselves. */
export function savableSettings({ settings }: ServiceDescription): ServiceSetting[] {
  return Object.values(settings).filter(({ name }) => !name.endsWith("_URL"));
}

/** The first setting without which the service cannot run. */
export function missingSetting(
  service: ServiceDescription,
  settings: ServiceSettings,
): ServiceSetting | undefined {
  return Object.values(service.settings).find(
    ({ name, isNeededWithKey }) => (isNeededWithKey || name === enablingSetting(service)) && !settings[name],
  );
}

export function hasTestKey(service: ServiceDescription, settings: ServiceSettings): boolean {
  const { testKeyPrefix } = service;
  return Boolean(testKeyPrefix && settings[service.settings.key.name]?.startsWith(testKeyPrefix));
}

/** Only for a service that has test keys too. */
export function hasLiveKey(service: ServiceDescription, settings: ServiceSettings): boolean {
  const hasKey = Boolean(service.testKeyPrefix && settings[service.settings.key.name]);
  return hasKey && !hasTestKey(service, settings);
}
