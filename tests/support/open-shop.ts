import { env } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import { expect } from "vitest";
import { commit, type News, newId, read, type Shop } from "#domain/kernel";
import { adjustWallet, localWallets } from "#domain/money/wallet";
import { recountBooks } from "#domain/office/books";
import { type User, userById, users } from "#domain/people/accounts";
import { type OrderLine, placeOrders } from "#domain/selling/orders";
import { newSession } from "#internal/people/accounts/sessions";
import { dayMs } from "#values/dates";
import type { Level } from "#values/levels";
import { Clock } from "../../sandbox/demo/clock";
import { stockShop } from "../../sandbox/demo/opening";
import { shopOf } from "../../server/shop";
import { apiOf } from "./api";
import { emptyDatabase } from "./empty-database";
import { useLocalD1 } from "./object-database";
import { passwordHash } from "./password";
import { succeeded } from "./results";
import { watchDatabase } from "./watch-database";

/** GH₵ 5.00 for a Customer, 4.50 for an Agent and 4.20 for a Super Agent. It costs the shop 4.00. */
export const oneGb: OrderLine = { network: "MTN", offer: "1GB", receiver: "0240000099" };

export { password } from "./password";

/**
 * A new shop with the demo prices and one admin. Its wallets run in this process, on a clock that
 * the test moves. With `objects` they are the real Durable Objects, on the real clock.
 */
export async function openShop({ objects = false, ports = {} as Partial<Shop> } = {}) {
  if (objects) useLocalD1();
  const d1 = await emptyDatabase();
  const database = watchDatabase(d1);
  const clock = new Clock(Date.UTC(2026, 2, 4, 10));
  /** What open pages were told, when there are no objects to tell them. */
  const news: News[] = [];
  const local: Partial<Shop> = {
    now: () => clock.now,
    wallets: localWallets(() => shop),
    live: {
      tellUser: async (_userId, items) => void news.push(...items),
      tellEveryone: async (items) => void news.push(...items),
      tellAdmins: async (records) => void news.push({ kind: "adminTopics", records }),
      closeSessions: async () => {},
    },
  };
  const real = await shopOf(env);
  const shop: Shop = {
    ...real,
    db: Object.assign(drizzle(database.d1), objects && { onChange: real.db.onChange }),
    sleep: async () => {},
    waitAtMost: (_ms, work) => work,
    wakeRunners: async () => {},
    ...(objects ? {} : local),
    ...ports,
  };
  let people = 0;

  /** A signed-in user with `cedis` in their wallet. */
  async function person(
    level: Level = "Customer",
    { cedis = 0, ...role }: { cedis?: number } & Partial<User> = {},
  ) {
    const id = newId(shop.random);
    const username = `${level.toLowerCase()}${++people}`;
    const insert = shop.db.insert(users).values({
      id,
      username,
      level,
      ...role,
      email: `${username}@example.com`,
      phone: `059${String(people).padStart(7, "0")}`,
      passwordHash,
      createdAt: shop.now(),
    });
    // On the real clock, a session that ended at midnight would fail a run that crosses it.
    const { session, token, write } = newSession(
      objects ? { ...shop, now: () => Date.now() + dayMs } : shop,
      id,
    );
    await commit(shop.db, [insert, write]);
    if (cedis > 0) await fund({ id }, cedis);
    const user = await reload({ id });
    return { ...user, caller: { user, session }, token, api: apiOf(shop, token) };
  }

  async function fund({ id }: Pick<User, "id">, amount: number): Promise<void> {
    succeeded(await adjustWallet(shop, admin, { userId: id, amount }));
  }

  async function reload({ id }: Pick<User, "id">): Promise<User> {
    return (await read(shop.db, { found: userById(shop.db, id) })).found[0];
  }

  await stockShop(shop);
  const admin = await person("Admin");
  return {
    shop,
    clock,
    news,
    database,
    admin,
    person,
    fund,
    reload,
    /** The API for someone who is not signed in. */
    api: apiOf(shop),
    /** In pesewas. */
    balanceOf: async (user: Pick<User, "id">) => (await reload(user)).balancePesewas,
    buy: async (buyer: User, line: Partial<OrderLine> = {}) =>
      succeeded(await placeOrders(shop, buyer, { lines: [{ ...oneGb, ...line }] })).orders[0],
    /** Plain SQL, to look behind the domain or to damage what it wrote. */
    sql: async (text: string, ...values: unknown[]) =>
      (
        await d1
          .prepare(text)
          .bind(...values)
          .all()
      ).results,
    async expectBalancedBooks(): Promise<void> {
      expect(await recountBooks(shop)).toEqual({ balanced: true, problems: [] });
    },
  };
}
