import Papa from "papaparse";
import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { exportAllOrders, exportSupplierReport } from "#domain/office/exports";
import { moveOrder } from "#domain/selling/orders";
import { openDelivery } from "#tests/open-delivery";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { listAllOrders } from "./list-all-orders";

/** An order of each kind. DataMart gives its Telecel order a reference of its own. */
async function openMixedShop() {
  const t = await openDelivery();
  const { shop, admin, buyer, buy } = t;
  const byHand = await buy(buyer, { network: "AirtelTigo", receiver: "0270000099" });
  for (const status of ["processing", "completed"])
    succeeded(await moveOrder(shop, admin, byHand.reference, { status }));
  const forAdmin = await buy(buyer, { network: "Telecel", offer: "10GB", receiver: "0200000098" });
  succeeded(await moveOrder(shop, admin, forAdmin.reference, { status: "processing" }));
  succeeded(await setRoute(shop, admin, "Telecel", ["datamart"]));
  succeeded(await setRoute(shop, admin, "AirtelTigo", ["hubnet"]));
  const delivered = await t.send();
  const atHubnet = await buy(buyer, { network: "AirtelTigo", receiver: "0270000097" });
  await t.runJobs();
  await t.pass(minuteMs);
  const telecel = await buy(buyer, { network: "Telecel", offer: "10GB", receiver: "0200000099" });
  await t.runJobs();
  const queued = await buy(buyer);
  const page = async (query) => succeeded(await listAllOrders(shop, admin, { size: 50, ...query }));
  const list = async (query) => (await page(query)).rows.map(({ id }) => id);
  return { ...t, byHand, forAdmin, delivered, atHubnet, telecel, queued, page, list };
}

async function rowsOf(file) {
  const text = await new Response(succeeded(file).body).text();
  return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
}

test("the supplier filter works with each other filter, and leaves out what is queued", async () => {
  const { list, page, byHand, forAdmin, delivered, atHubnet, telecel } = await openMixedShop();
  for (const [query, expected] of [
    [{ supplier: "datamart" }, [telecel, delivered]],
    [{ supplier: "hubnet" }, [atHubnet]],
    [{ supplier: "supply" }, []],
    [{ supplier: "hand" }, [forAdmin, byHand]],
    [{ supplier: "hand", status: "delivered" }, [byHand]],
    [{ supplier: "datamart", status: "processing" }, [telecel]],
    [{ supplier: "datamart", status: "refunded" }, []],
    [{ supplier: "datamart", network: "MTN" }, [delivered]],
    [{ supplier: "datamart", from: "2026-03-05" }, []],
    [{ supplier: "datamart", search: "10gb" }, [telecel]],
    [{ supplier: "datamart", search: delivered.receiver }, [delivered]],
    [{ supplier: "datamart", lot: delivered.lot }, [delivered]],
    [{ supplier: "hubnet", lot: delivered.lot }, []],
  ]) {
    expect(await list(query), JSON.stringify(query)).toEqual(expected.map(({ id }) => id));
  }
  const paged = { supplier: "datamart", size: 1 };
  const second = await page({ ...paged, cursor: (await page(paged)).next });
  expect(second).toMatchObject({ rows: [{ id: delivered.id }], next: null });
  expect(await list({ ...paged, cursor: second.previous })).toEqual([telecel.id]);
});

test("the API filters for an Admin, names the choices, and tells a buyer nothing", async () => {
  const { admin, buyer } = await openMixedShop();
  expect((await admin.api.get("/order/allorders?supplier=hubnet")).body).toHaveLength(1);
  expect(await admin.api.get("/order/allorders?supplier=nobody")).toMatchObject({
    status: 400,
    body: { message: expect.stringMatching(/datamart.*hand/) },
  });
  for (const supplier of ["hubnet", "nobody"])
    expect((await buyer.api.get(`/order/allorders?supplier=${supplier}`)).body).toHaveLength(6);
});

test("the export has the supplier's reference, charge and time, and that reference finds its order", async () => {
  const { shop, admin, sandbox, list, telecel, delivered } = await openMixedShop();
  const exported = async (supplier) => rowsOf(await exportAllOrders(shop, admin, "csv", { supplier }));
  const [ours, theirs] = sandbox.datamart.bought.map(({ reference, recordedAs }) => recordedAs ?? reference);
  expect(theirs).not.toContain(telecel.reference);
  expect(await exported("datamart")).toMatchObject([
    { Supplier: "DataMart", "Supplier's reference": theirs, Delivered: "", "Seconds to deliver": "" },
    { "Supplier's reference": ours, "Charge (GHS)": "4.00", "Seconds to deliver": "60" },
  ]);
  expect(await exported("hubnet")).toMatchObject([{ Supplier: "Hubnet", "Charge (GHS)": "" }]);
  expect(await list({ search: ours })).toEqual([delivered.id]);
  for (const search of [theirs, ` ${theirs.toLowerCase()} `])
    expect(await list({ search })).toEqual([telecel.id]);

  expect(await rowsOf(await exportSupplierReport(shop, admin, "csv", {}))).toMatchObject([
    {
      Day: expect.stringMatching(/^2026-03-04/),
      Supplier: "DataMart",
      Sent: "2",
      Open: "1",
      "Mean seconds to deliver": "60",
    },
    { Supplier: "Hubnet", Delivered: "1", "Of which charged (GHS)": "0.00", "Added (GHS)": "" },
  ]);
});

test("a page reads few rows among thousands, however rare its orders", async () => {
  const { list, sql, admin, database, clock } = await openMixedShop();
  await sql(
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 6000)
    insert into orders (reference, lot, lot_size, user_id, network, offer, receiver, price_pesewas, cost_pesewas,
      status, supplier, last_event_number, created_at)
    select 'R' || n, 'R' || n, 1, ?, iif(n % 5, 'MTN', 'Telecel'), '1GB', '0240000099', 500, 400,
      iif(n % 3, 'completed', 'rejected'), iif(n % 2, 'datamart', null), 1, ? + n from numbers`,
    admin.id,
    clock.now,
  );
  for (const supplier of ["datamart", "hubnet", "hand"]) {
    for (const other of [
      {},
      { status: "rejected" },
      { status: "refunded" },
      { status: "pending" },
      { network: "AirtelTigo" },
      { from: "2026-03-04", to: "2026-03-04", cursor: `older-${clock.now + 3000}-1` },
      { cursor: `newer-${clock.now + 3000}-1` },
    ]) {
      const { rowsRead } = await database.measure(() => list({ supplier, size: 10, ...other }));
      expect(rowsRead, JSON.stringify([supplier, other])).toBeLessThan(250);
    }
  }
});
