import { loadSavedConnections, type SavedConnection } from "#domain/office/connections";
import type { Target } from "./open-target";

/** What admins have saved under Connections. A database from a release before that page has nothing. */
export async function savedConnectionsOf({ d1, shop }: Target): Promise<SavedConnection[]> {
  const hasTable = await d1.prepare("SELECT 1 FROM sqlite_master WHERE name = 'connections'").first();
  return hasTable ? (await loadSavedConnections(shop.db)).filter(({ sealed }) => sealed) : [];
}
