import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import { expect, test } from "vitest";
import { takeBatch } from "#domain/fulfilment/batches";
import { createVault, read } from "#domain/kernel";
import { userById } from "#domain/people/accounts";
import { checkOutOrder } from "#domain/selling/checkout";
import { moveOrder, placeOrders } from "#domain/selling/orders";
import { openShopWithServices } from "#tests/open-services";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import database from "./0.1.0/database.sql?raw";
import known from "./0.1.0/known.json";
import { loadSql, readTables } from "./stored-database";

test("each kind of idempotency key that 0.1.0 stored still gets its first answer", async () => {
  const db = env.RELEASED_DB;
  await loadSql(db, database);
  await applyD1Migrations(db, env.MIGRATIONS);
  const { shop, clock } = await openShopWithServices();
  Object.assign(shop, { db: drizzle(db), vault: createVault(known.dataKey) });
  clock.now = known.now;
  const userOf = async (id) => (await read(shop.db, { found: userById(shop.db, id) })).found[0];
  const [admin, buyer] = [await userOf("bdddad01e8cec633d6e74283"), await userOf("770079b18186ddfe0ba321f6")];
  const before = await readTables(db);
  const buy = async (idempotencyKey) =>
    succeeded(await placeOrders(shop, buyer, { lines: [oneGb], idempotencyKey })).orders[0].reference;

  expect(await buy("f13402f15eef189c1a37d683")).toBe("V6D6BQF262");

  const cardKey = "4f5d8f1ee223ead8341c1654";
  const checkout = succeeded(await checkOutOrder(shop, buyer, { line: oneGb, idempotencyKey: cardKey }));
  expect([checkout.reference, await buy(cardKey)]).toEqual(["C8QXWW7FFDSFXV", "E7ND7RCATW"]);

  const taking = { network: "Telecel", idempotencyKey: "3dc03a1622ee2e41c3e676e8" };
  expect(succeeded(await takeBatch(shop, admin, taking))).toEqual({ reference: "S8H2VGH7", size: 4 });

  const move = { status: "processing", idempotencyKey: "bbe2881206e22c49bd27e1e4" };
  expect(succeeded(await moveOrder(shop, admin, "R28TZNPMSM", move)).status).toBe("processing");

  expect(await readTables(db)).toEqual(before);
});
