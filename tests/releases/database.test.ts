import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import { describe, expect, test } from "vitest";
import { createVault } from "#domain/kernel";
import { recountBooks } from "#domain/office/books";
import { applyRemedy } from "#domain/office/inbox";
import { getSummary, getSupplierReport } from "#domain/office/reports";
import { getUserOverview } from "#domain/office/user-overview";
import { signIn } from "#domain/people/accounts";
import { getOrderDetails, revealAfaDetails } from "#domain/selling/orders";
import { recordReport } from "#internal/fulfilment/delivery/attempts/record-report";
import { apiOf } from "#tests/api";
import { openShopWithServices } from "#tests/open-services";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { allJobHandlers } from "../../server/jobs";
import { emptyTables, loadSql, losses, readTables } from "./stored-database";

const databases = import.meta.glob("./*/database.sql", { eager: true, query: "?raw", import: "default" });
const knowns = import.meta.glob("./*/known.json", { eager: true, import: "default" });
const db = env.RELEASED_DB;

describe.each(Object.keys(databases).map((path) => path.split("/")[1]))("the database of %s", (version) => {
  async function upgrade(migrations = env.MIGRATIONS) {
    await loadSql(db, databases[`./${version}/database.sql`]);
    const before = await readTables(db);
    await applyD1Migrations(db, migrations);
    return { before, after: await readTables(db) };
  }

  test("opens whole after the later migrations, and trades", async () => {
    const { before, after } = await upgrade();
    // Nothing writes to `alert_turns` since 0.1.0.
    expect(emptyTables(before)).toEqual(version === "0.1.0" ? [] : ["alert_turns"]);
    expect(losses(before, after)).toEqual([]);
    expect((await db.prepare("pragma foreign_key_check").all()).results).toEqual([]);
    expect(after.jobs.filter(({ kind }) => !allJobHandlers.some(({ type }) => type.kind === kind))).toEqual(
      [],
    );

    // A text that was stored with a code is found by that code.
    expect(after.momo_codes.length).toBeGreaterThan(0);

    const known = knowns[`./${version}/known.json`];
    const { shop, clock } = await openShop();
    Object.assign(shop, { db: drizzle(db), vault: createVault(known.dataKey) });
    clock.now = known.now;
    expect(await recountBooks(shop)).toEqual({ balanced: true, problems: [] });

    const { user: admin } = succeeded(await signIn(shop, known.admin));
    succeeded(await signIn(shop, known.staff));
    expect(succeeded(await revealAfaDetails(shop, admin, known.afa.reference))).toMatchObject(
      known.afa.details,
    );
    const sealed = Object.values(after)
      .flat()
      .flatMap((row) => Object.entries(row).filter(([column, value]) => /^sealed/.test(column) && value));
    expect(sealed.length).toBeGreaterThan(3);
    for (const [, value] of sealed) expect(shop.vault.open(value)).not.toBe("");

    const cancelled = after.order_events.find(({ kind }) => kind === "cancelled").order_reference;
    expect(succeeded(await getOrderDetails(shop, admin, cancelled)).order.isCancelled).toBe(true);

    expect((await apiOf(shop, known.buyer.apiKey).post("/order/create", oneGb)).body.status).toBe("pending");
    expect((await apiOf(shop, known.buyer.token).get("/user/me")).body.balance).toBe(15.5);
    expect(await recountBooks(shop)).toEqual({ balanced: true, problems: [] });
  });

  test("would show a migration that loses a table, a column, a row or a value", async () => {
    const queries = [
      "drop table seen_updates",
      "alter table api_keys drop column ending",
      "delete from audit_log where id = 1",
      "update transfers set amount_pesewas = amount_pesewas + 1 where id = 1",
      "alter table users add column harmless text",
    ];
    const { before, after } = await upgrade([...env.MIGRATIONS, { name: "9999_careless.sql", queries }]);
    const harmed = new Set(losses(before, after).map((loss) => loss.split(":")[0]));
    expect([...harmed]).toEqual(["api_keys", "audit_log", "seen_updates", "transfers"]);
  });
});

test("the attempts of 0.1.0 are in the supplier report, and a late answer moves one without a negative total", async () => {
  await loadSql(db, databases["./0.1.0/database.sql"]);
  await applyD1Migrations(db, env.MIGRATIONS);
  const { shop, clock, admin } = await openShop();
  shop.db = drizzle(db);
  clock.now = knowns["./0.1.0/known.json"].now;
  const total = async () =>
    succeeded(await getSupplierReport(shop, admin, { from: "2026-03-01" })).suppliers[0].total;
  const before = await total();
  expect(before).toMatchObject({
    sent: 5,
    delivered: 3,
    failed: 1,
    unknown: 1,
    speed: { promptPercent: 100 },
  });

  await recordReport(shop, "R35Z3WQSAZ-1", {
    source: "look_up",
    outcome: "delivered",
    reply: "",
    chargePesewas: 410,
  });
  expect(await total()).toMatchObject({
    sent: 5,
    delivered: 4,
    unknown: 0,
    spentPesewas: before.spentPesewas + 410,
  });
  expect(await recountBooks(shop)).toEqual({ balanced: true, problems: [] });
});

test("an unknown attempt whose resend 0.1.0 took as refused is not sent again, since that may have been the catch-all", async () => {
  await loadSql(db, databases["./0.1.0/database.sql"]);
  await db.exec("insert into attempt_replies values ('R35Z3WQSAZ-1', 2, 'resend', 'refused', 'HTTP 400', 0)");
  await applyD1Migrations(db, env.MIGRATIONS);
  const barred = await db.prepare("select reference from attempts where is_resend_barred").all();
  expect(barred.results).toEqual([{ reference: "R35Z3WQSAZ-1" }]);
});

test("the deliveries that 0.1.0 left paused, waiting and unknown are finished, each bought once", async () => {
  await loadSql(db, databases["./0.1.0/database.sql"]);
  await db.exec(`update network_routes set is_paused = 1
    delete from supplier_holds
    delete from concerns where cause = 'supplier_out_of_funds'
    delete from jobs where lane != 'datamart'
    insert into concerns (cause, subject, detail, created_at) values ('network_paused', 'MTN', '', 0), ('unknown_outcome', 'R35Z3WQSAZ', '', 0)
    insert into jobs (lane, kind, subject, run_at, created_at) values ('datamart', 'send_slice', 'F8FDX8ZKE2/1', 0, 0)`);
  await applyD1Migrations(db, env.MIGRATIONS);
  const known = knowns["./0.1.0/known.json"];
  const { shop, clock, sandbox, pass } = await openShopWithServices();
  Object.assign(shop, { db: drizzle(db), vault: createVault(known.dataKey) });
  clock.now = known.now;
  const { user: admin } = succeeded(await signIn(shop, known.admin));
  const column = async (query) => (await db.prepare(query).raw()).flat();

  await pass(60_000);
  expect(sandbox.datamart.bought).toEqual([]);
  succeeded(await applyRemedy(shop, admin, { kind: "network_paused", remedy: "resume", subjects: ["MTN"] }));
  await pass(180_000, 3);
  expect(sandbox.datamart.bought.map(({ reference }) => reference.slice(9)).sort()).toEqual([
    "F8FDX8ZKE2-2",
    "R35Z3WQSAZ-1",
  ]);
  expect(
    await column("select reference from orders where network = 'MTN' and status != 'completed'"),
  ).toEqual(["B4M34PRZKE"]);
  expect(
    await column("select cause from concerns where cause like '%unknown%' or cause = 'network_paused'"),
  ).toEqual([]);
  expect(await recountBooks(shop)).toEqual({ balanced: true, problems: [] });
});

test("wrangler splits each migration into single statements", () => {
  const queries = env.MIGRATIONS.flatMap(({ queries }) => queries);
  expect(queries.filter((query) => query.includes(";"))).toEqual([]);
});

test("what each user of 0.1.0 bought and paid in adds up to the shop's own totals", async () => {
  await loadSql(db, databases["./0.1.0/database.sql"]);
  await applyD1Migrations(db, env.MIGRATIONS);
  const { shop, admin } = await openShop();
  shop.db = drizzle(db);
  const sums = { paidIn: 0, spent: 0 };
  for (const { id } of (await db.prepare("select id from users where id != 'guest'").all()).results) {
    const { totals } = succeeded(await getUserOverview(shop, admin, id));
    sums.paidIn += totals.paidInPesewas;
    sums.spent += totals.spentPesewas;
  }
  const { paymentsReceivedPesewas, sales } = succeeded(await getSummary(shop, admin));
  expect(sums).toEqual({ paidIn: paymentsReceivedPesewas, spent: sales.total.valuePesewas });
  expect(Math.min(sums.paidIn, sums.spent)).toBeGreaterThan(0);
});
