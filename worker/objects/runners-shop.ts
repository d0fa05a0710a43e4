import { waitUntil } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import type { Database, Shop } from "#domain/kernel";
import { topicsOfTables } from "#domain/office/live";
import type { Topic } from "#values/live";

/**
 * Gives the shop to one invocation of a runner. It never wakes the dispatcher, which keeps looking while a runner
 * works. It tells admins of changed tables by one call at a time, as its slots await the other five replies.
 * `countCall` hears of each call to D1 or to an object, since production limits those of one invocation.
 */
export function runnersShop(getShop: () => Promise<Shop>, countCall: () => void): () => Promise<Shop> {
  const untold = new Set<Topic>();
  let isTelling = false;
  let db: Database | undefined;

  async function tellAdmins(): Promise<void> {
    isTelling = true;
    while (untold.size > 0) {
      const topics = [...untold];
      untold.clear();
      countCall();
      await (await getShop()).live.tellAdmins(topics);
    }
    isTelling = false;
  }
  function onChange(tables: string[]): void {
    for (const topic of topicsOfTables(tables)) untold.add(topic);
    if (untold.size > 0 && !isTelling) waitUntil(tellAdmins());
  }
  function counted<Values extends unknown[], Reply>(call: (...values: Values) => Reply) {
    return (...values: Values): Reply => {
      countCall();
      return call(...values);
    };
  }
  function countedDatabase(d1: D1Database): Database {
    const client = { prepare: d1.prepare.bind(d1), batch: counted(d1.batch.bind(d1)) } as D1Database;
    // A transaction is a batch. Drizzle tells its logger of each query that it runs alone.
    return Object.assign(drizzle(client, { logger: { logQuery: countCall } }), { onChange });
  }
  return async () => {
    const shop = await getShop();
    const { live, wallets } = shop;
    db ??= countedDatabase(shop.db.$client);
    return {
      ...shop,
      db,
      live: { ...live, tellUser: counted(live.tellUser), tellAdmins: counted(live.tellAdmins) },
      wallets: { run: counted((userId, command) => wallets.run(userId, command)) },
      wakeRunners: async () => {},
    };
  };
}
