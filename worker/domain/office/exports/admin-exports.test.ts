import Papa from "papaparse";
import { expect, test } from "vitest";
import type { ExportFile } from "#domain/kernel/spreadsheets";
import { requestTopUp } from "#domain/money/top-ups";
import { getSummary } from "#domain/office/reports";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { sumOf } from "#values/money";
import type { Result } from "#values/result";
import { exportAllOrders, exportLedger, exportTopUps, exportUsers } from "./admin-exports";

async function rowsOf(file: Result<ExportFile>): Promise<Record<string, string>[]> {
  const text = await new Response(succeeded(file).body).text();
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

test("each export keeps to its dates, is for admins, and is in the audit log", async () => {
  const { shop, admin, clock, person, buy, sql } = await openShop();
  const people = [];
  for (let day = 0; day < 3; day++) {
    clock.now += dayMs;
    people.push(await person("Agent", { cedis: 10 }));
    await buy(people[day]);
    succeeded(await requestTopUp(shop, people[day], { amount: 50 + day }));
  }
  const period = { from: "2026-03-06", to: "2026-03-06" };
  const { username } = people[1];
  for (const [make, rows] of [
    [exportAllOrders, [{ Buyer: username, "Amount (GHS)": "4.50", "Cost (GHS)": "4.00" }]],
    [exportTopUps, [{ User: username, "Amount (GHS)": "51.00", Status: "pending" }]],
    [exportUsers, [{ Username: username, "Balance (GHS)": "5.50" }]],
    [exportLedger, ["-4.50", "10.00"].map((change) => ({ User: username, "Wallet change (GHS)": change }))],
  ] as const) {
    expect(await rowsOf(await make(shop, admin, "csv", period))).toMatchObject(rows);
    expect(await make(shop, people[1], "csv", period)).toMatchObject({ code: "forbidden" });
    expect(await make(shop, admin, "csv", { to: "soon" })).toMatchObject({ field: "to" });
  }
  expect(await sql("select deed from audit_log where deed like 'exported%' order by id")).toEqual(
    ["orders", "top-ups", "users", "ledger"].map((what) => ({
      deed: `exported the ${what} from 06/03/2026 to 06/03/2026`,
    })),
  );
});

test("50,000 orders are exported whole, with the summary's total, in a few calls", {
  tags: ["long"],
}, async () => {
  const { shop, admin, database, sql } = await openShop();
  // A thousand a day, in runs that share an instant, so that pages end inside a run.
  await sql(
    `with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n < 49999)
    insert into orders (reference, lot, lot_size, user_id, network, offer, receiver, price_pesewas, cost_pesewas,
      status, last_event_number, created_at)
    select 'R' || n, 'R' || n, 1, ?, 'MTN', '1GB', '0240000099', 401 + n % 997, 400, 'completed', 1,
      cast(? as integer) - n / 7 * 604800 from numbers`,
    admin.id,
    shop.now(),
  );
  await sql(`insert into order_totals (scope, period, subject, standing, count, price_pesewas, cost_pesewas)
    select 'shop', 'ever', '', status, count(*), sum(price_pesewas), sum(cost_pesewas) from orders`);

  let rows: Record<string, string>[] = [];
  const usage = await database.measure(async () => {
    rows = await rowsOf(await exportAllOrders(shop, admin, "csv", { from: "2026-01-01", to: "2026-03-04" }));
  });
  expect([rows.length, new Set(rows.map((row) => row.Reference)).size]).toEqual([50_000, 50_000]);
  expect(succeeded(await getSummary(shop, admin)).placed.total).toEqual({
    count: rows.length,
    valuePesewas: sumOf(rows, (row) => Number(row["Amount (GHS)"].replace(".", ""))),
  });
  expect(usage.calls).toBe(27);
  expect(usage.rowsRead).toBeLessThan(300_000);
});

test("an export after a text search holds every match, however far back, and reads in bounded calls", async () => {
  const { shop, admin, database, sql } = await openShop();
  const numbers = (count: number) =>
    `with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n < ${count - 1})`;
  // The matches come at both ends, with more than a whole slice of other orders between them.
  await sql(
    `${numbers(25_000)} insert into orders (reference, lot, lot_size, user_id, network, offer, receiver,
      price_pesewas, cost_pesewas, status, last_event_number, created_at)
    select 'R' || n, 'R' || n, 1, ?, 'MTN', iif(n < 2100 or n >= 24664, '5GB', '15GB'), '0240000099', 500, 400,
      'completed', 1, cast(? as integer) - n / 7 from numbers`,
    admin.id,
    shop.now(),
  );
  await sql(
    `${numbers(700)} insert into top_ups (reference, user_id, amount_pesewas, status, created_at)
    select 'T' || n, ?, iif(n % 7 = 0, 15000, 5000), 'declined', n from numbers`,
    admin.id,
  );
  await sql(`${numbers(700)} insert into users (id, username, email, phone, password_hash, level, status, created_at)
    select printf('%024x', n), 'user' || n, n || iif(n % 7 = 0, '@other.test', '@school.test'), printf('055%07d', n),
      '', 'Customer', 'Active', n from numbers`);

  let rows: Record<string, string>[] = [];
  const usage = await database.measure(async () => {
    rows = await rowsOf(await exportAllOrders(shop, admin, "csv", { search: "MTN 5GB", to: "2026-03-04" }));
  });
  expect([rows.length, new Set(rows.map((row) => row.Reference)).size]).toEqual([2436, 2436]);
  expect(usage.calls).toBeLessThan(8);
  expect(usage.rowsRead).toBeLessThan(25_000 * 6);
  expect(await rowsOf(await exportAllOrders(shop, admin, "csv", { search: "R24999" }))).toHaveLength(1);
  expect(await rowsOf(await exportTopUps(shop, admin, "csv", { search: "50.00" }))).toHaveLength(600);
  expect(await rowsOf(await exportUsers(shop, admin, "csv", { search: "school" }))).toHaveLength(600);
});

test("an export of more than a million rows is refused before it starts, and a shorter period is not", {
  tags: ["long"],
}, async () => {
  const { shop, admin, sql } = await openShop();
  await sql(
    `with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n < 1000000)
    insert into top_ups (reference, user_id, amount_pesewas, status, created_at)
    select printf('T%07d', n), ?, 5000, 'declined', n * 86400 from numbers`,
    admin.id,
  );

  for (const filters of [{}, { search: "50.00" }]) {
    expect(await exportTopUps(shop, admin, "xlsx", filters)).toMatchObject({
      ok: false,
      message: expect.stringMatching(/1,000,000 rows.*Set From and To/),
    });
  }
  expect(await sql("select deed from audit_log where deed like 'exported%'")).toEqual([]);
  expect(await rowsOf(await exportTopUps(shop, admin, "csv", { to: "1970-01-03" }))).toHaveLength(3000);
});
