import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import { expect, test } from "vitest";
import { getDayClose } from "#domain/office/day-close";
import { getOverview } from "#domain/office/overview";
import { getProfit } from "#domain/office/reports";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import { dayOf } from "#values/dates";
import database from "./0.1.0/database.sql?raw";
import known from "./0.1.0/known.json";
import { loadSql } from "./stored-database";

test("an upgraded shop's past has its delivery times and money, and says what was never recorded", async () => {
  const { shop, admin, clock } = await openShopWithServices();
  const db = env.RELEASED_DB;
  await loadSql(
    db,
    `${database.trim()}\nupdate orders set acted_at = acted_at + id * 100000 where status = 'completed';`,
  );
  await applyD1Migrations(db, env.MIGRATIONS);
  Object.assign(shop, { db: drizzle(db) });
  const one = (query: string) => db.prepare(query).first<Record<string, number>>();
  clock.now = known.now;

  const waits = await one(`select count(*) as timed, sum(acted_at - created_at) as deliveryMs,
    sum(acted_at - created_at <= 600000) as prompt from orders where status = 'completed' and network != 'AFA Registration'`);
  expect(waits.timed).toBeGreaterThan(0);
  expect(succeeded(await getOverview(shop, admin, "30-days")).current.total).toMatchObject(waits);

  const day = dayOf(
    (await one("select min(created_at) as at from transfers where kind = 'card_payment'")).at,
  );
  const closed = succeeded(await getDayClose(shop, admin, day));
  const moneyIn = await one(`select sum(amount_pesewas) as moneyInPesewas from transfer_totals
    where period = '${day}' and kind in ('top_up', 'card_payment')`);
  expect(closed).toMatchObject({
    ...moneyIn,
    sales: succeeded(await getProfit(shop, admin, { from: day, to: day })).total,
    paystack: { feesPesewas: 0, feesUnknown: closed.paystack.payments.count },
    sms: { countedFrom: null },
  });
});
