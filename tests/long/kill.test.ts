import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type Account, insertUser } from "#tests/insert-user";
import { type LocalShop, startShop } from "../../cli/local/start-shop";
import { KillableShop, type Sent } from "./killable-shop";

const KILLS = Number(process.env.KILLS ?? 5);
const WALLETS = 6;
const CLIENTS_A_WALLET = 4;

/** What the replies said, against which the database is checked. */
interface Wallet {
  buyer: Account;
  admin: Account;
  pesewas: number;
  transfers: number;
  orders: Map<string, string>;
  topUps: string[];
}

test(`over ${KILLS} kills under load, no request is lost and none is doubled`, async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "cedi-bundles-kill-"));
  const shop = new KillableShop(dataDir);
  try {
    const wallets = await inspect(dataDir, openWallets);
    await shop.start();
    let isOpen = true;
    const clients = wallets.flatMap((wallet) =>
      Array.from({ length: CLIENTS_A_WALLET }, async () => {
        while (isOpen) await trade(shop, wallet);
      }),
    );
    async function killRepeatedly(): Promise<void> {
      for (let kill = 0; kill < KILLS; kill++) {
        // An uneven count, so that kills fall on every step of a trade.
        await shop.replies(40 + ((kill * 37) % 50));
        await shop.kill();
        await shop.start();
      }
      isOpen = false;
    }
    await Promise.all([killRepeatedly(), ...clients]);

    const waiting = [...shop.sent];
    await Promise.all(
      clients.map(async () => {
        for (let sent = waiting.pop(); sent; sent = waiting.pop()) {
          expect(idsIn(await shop.deliver(sent)), sent.key).toEqual(idsIn(sent.reply));
        }
      }),
    );
    const books = await shop.send("books", wallets[0].admin, "GET /admin/books");
    expect(books).toMatchObject({ balanced: true, problems: [] });
    await shop.kill();

    await inspect(dataDir, async (stopped) => {
      for (const wallet of wallets) await expectAsReplied(stopped, wallet);
      await report(stopped, shop.sent.slice(0, -1));
    });
  } finally {
    await shop.kill();
    rmSync(dataDir, { recursive: true, force: true });
  }
});

async function inspect<T>(dataDir: string, look: (shop: LocalShop) => Promise<T>): Promise<T> {
  const shop = await startShop({ port: 0, dataDir, demo: "accounts" });
  return look(shop).finally(shop.stop);
}

async function openWallets(shop: LocalShop): Promise<Wallet[]> {
  const wallets: Wallet[] = [];
  while (wallets.length < WALLETS) {
    const [buyer, admin] = [await insertUser(shop, "Agent"), await insertUser(shop, "Admin")];
    wallets.push({ buyer, admin, pesewas: 0, transfers: 0, orders: new Map(), topUps: [] });
  }
  return wallets;
}

/** Pays in more than it spends, so that no request is refused. Telecel orders wait for an admin. */
async function trade(shop: KillableShop, wallet: Wallet): Promise<void> {
  const { buyer, admin } = wallet;
  const row = { network: "Telecel", offer: "5GB", receiver: "0200000011" };
  function moved(...cedis: number[]): void {
    for (const amount of cedis) wallet.pesewas += Math.round(amount * 100);
    wallet.transfers++;
  }

  await shop.send("adjustment", admin, "PUT /user/balance", { chosenId: buyer.id, amount: 100.01 });
  moved(100.01);
  const order = await shop.send("purchase", buyer, "POST /order/create", row);
  moved(-order.totalAmount);
  const topUp = await shop.send("top-up", buyer, "POST /recharge", { amount: 70.5 });
  await shop.send("approval", admin, `PUT /recharge/${topUp._id}/approve`, {});
  moved(70.5);
  wallet.topUps.push(topUp._id);
  const { orders } = await shop.send("lot", buyer, "POST /order/bulk", { rows: Array(5).fill(row) });
  moved(...orders.map(({ totalAmount }) => -totalAmount));
  for (const { _id } of orders) wallet.orders.set(_id, "pending");
  await shop.send("rejection", admin, `PUT /order/update-status/${order._id}`, { status: "rejected" });
  moved(order.totalAmount);
  wallet.orders.set(order._id, "rejected");
}

function idsIn(reply: unknown): string[] {
  return JSON.stringify(reply).match(/"_id":"[^"]+"/g) ?? [];
}

async function expectAsReplied(shop: LocalShop, wallet: Wallet): Promise<void> {
  const db = await shop.database();
  const rows = (sql: string): Promise<unknown[][]> => db.prepare(sql).bind(wallet.buyer.id).raw();
  expect(await rows("select balance_pesewas from users where id = ?")).toEqual([[wallet.pesewas]]);
  expect(await rows("select count(*) from transfers where user_id = ?")).toEqual([[wallet.transfers]]);
  expect((await rows("select reference, status from orders where user_id = ?")).sort()).toEqual(
    [...wallet.orders].sort(),
  );
  expect((await rows("select reference, status from top_ups where user_id = ?")).sort()).toEqual(
    wallet.topUps.map((reference) => [reference, "approved"]).sort(),
  );
}

/** A key that was stored before the kill that cut its request off had committed with no reply. */
async function report(shop: LocalShop, sent: Sent[]): Promise<void> {
  const db = await shop.database();
  const storedAt = new Map(await db.prepare("select key, created_at from command_keys").raw());
  expect(sent.filter(({ key }) => !storedAt.has(key))).toEqual([]);
  const count = (some: Sent[]) => ({
    requests: some.length,
    "cut off": some.filter(({ cutAt }) => cutAt).length,
    "committed with no reply": some.filter(({ key, cutAt = 0 }) => storedAt.get(key) <= cutAt).length,
  });
  const kinds = [...new Set(sent.map(({ kind }) => kind))];
  const byKind = kinds.map((kind) => [kind, count(sent.filter((one) => one.kind === kind))]);
  console.table({ ...Object.fromEntries(byKind), all: count(sent) });
  expect(count(sent)["cut off"]).toBeGreaterThanOrEqual(KILLS);
}
