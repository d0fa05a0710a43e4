import { eq } from "drizzle-orm";
import type { ServiceDescription, ServiceSettings, Shop } from "#domain/kernel";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { type Connection, hasLiveKey, hasTestKey, openSaved, type Source, sourceOf } from "./saved";
import { connections } from "./tables";

/** A service's settings as they are stored now, which the running `Shop` may not have caught up with. */
export interface ConnectionState {
  service: ServiceDescription;
  row: Connection | undefined;
  source: Source;
  secrets: ServiceSettings;
  /** What is saved and can be read, even if it waits to be confirmed. */
  saved: ServiceSettings;
  /** `saved` over `secrets`. */
  settings: ServiceSettings;
}

export const noSuchService: Refusal = refuse("not_found", "There is no such service.");

export async function loadState(shop: Shop, name: string): Promise<Result<ConnectionState>> {
  const service = shop.services.find((one) => one.name === name);
  if (!service) return noSuchService;
  const rows = await shop.db.select().from(connections).where(eq(connections.service, name));
  return ok(stateOf(shop, service, rows));
}

export function stateOf(
  { connector, vault }: Shop,
  service: ServiceDescription,
  rows: readonly Connection[],
): ConnectionState {
  const row = rows.find((one) => one.service === service.name);
  const secrets = connector.secrets();
  const saved = openSaved(service, secrets, vault, row) ?? {};
  const source = sourceOf(service, secrets, vault, row);
  return { service, row, source, secrets, saved, settings: { ...secrets, ...saved } };
}

export function isOn({ source }: ConnectionState): boolean {
  return source === "saved" || source === "secret";
}

export function hasBeenLive({ service, row, secrets }: ConnectionState): boolean {
  return Boolean(row?.wasLive) || hasLiveKey(service, secrets);
}

/** Whether these settings would put a test key where a live one has been. Play money would then buy real bundles. */
export function wouldGoBackToTest(state: ConnectionState, settings: ServiceSettings): boolean {
  return hasBeenLive(state) && hasTestKey(state.service, settings);
}
