import { waitUntil } from "cloudflare:workers";
import type { Database, Shop } from "#domain/kernel";
import { topicsOfTables } from "#domain/office/live";
import type { Topic } from "#values/live";

/**
 * Gives the shop to one invocation of a runner. It never wakes the dispatcher, which keeps looking while a runner
 * works. It tells admins of changed tables by one call at a time, as its slots await the other five replies.
 */
export function runnersShop(getShop: () => Promise<Shop>): () => Promise<Shop> {
  const untold = new Set<Topic>();
  let isTelling = false;

  async function tellAdmins(): Promise<void> {
    isTelling = true;
    while (untold.size > 0) {
      const topics = [...untold];
      untold.clear();
      await (await getShop()).live.tellAdmins(topics);
    }
    isTelling = false;
  }
  function onChange(tables: string[]): void {
    for (const topic of topicsOfTables(tables)) untold.add(topic);
    if (untold.size > 0 && !isTelling) waitUntil(tellAdmins());
  }
  return async () => {
    const shop = await getShop();
    const db: Database = Object.create(shop.db, { onChange: { value: onChange } });
    return { ...shop, db, wakeRunners: async () => {} };
  };
}
