import { type Connection, loadConnections } from "#domain/office/connections";
import type { Target } from "./open-target";

/** Every row of Connections, those of removed keys too. A database from a release before that page has none. */
export async function connectionsOf({ d1, shop }: Target): Promise<Connection[]> {
  const hasTable = await d1.prepare("SELECT 1 FROM sqlite_master WHERE name = 'connections'").first();
  return hasTable ? loadConnections(shop.db) : [];
}

export async function savedConnectionsOf(target: Target): Promise<Connection[]> {
  return (await connectionsOf(target)).filter(({ sealed }) => sealed);
}
