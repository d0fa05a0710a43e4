import { expect, test } from "vitest";
import { listOrderBatches } from "#domain/fulfilment/batches";
import { listAllOrders } from "#domain/office/order-search";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hourMs } from "#values/dates";
import { cancelOrder } from "./cancel-order";
import { listOwnOrders } from "./list-orders";
import { placeOrders } from "./place-orders";

/** A shop whose searches give order numbers, and fail if an admin's reads 2,000 rows. */
async function openSearch() {
  const opened = await openShop();
  const { shop, admin, database, clock, person } = opened;
  const buyer = await person("Agent", { cedis: 30_000 });
  const idsOf = (page) => succeeded(page).rows.map(({ id }) => id);
  const bulk = async (count: number) =>
    succeeded(await placeOrders(shop, buyer, { lines: Array(count).fill(oneGb) })).orders;
  return {
    ...opened,
    buyer,
    bulk,
    async buryUnderThousands() {
      clock.now += hourMs;
      await bulk(2000);
      await opened.sql("update orders set status = 'completed' where created_at = ?", clock.now);
    },
    own: async (query, user = buyer) => idsOf(await listOwnOrders(shop, user, { size: 50, ...query })),
    async all(query) {
      let ids = [];
      const { rowsRead } = await database.measure(async () => {
        ids = idsOf(await listAllOrders(shop, admin, { size: 50, ...query }));
      });
      expect(rowsRead, JSON.stringify(query)).toBeLessThan(2000);
      return ids;
    },
  };
}

test("the reference of a list's first order finds that order, and `lot` gives the list to its buyer alone", async () => {
  const { buyer, person, bulk, own, all } = await openSearch();
  const [{ id, reference }] = await bulk(243);

  expect(await all({ search: reference })).toEqual([id]);
  expect(await all({ search: reference.slice(0, 8) })).toEqual([id]);
  expect(await own({ search: reference })).toEqual([id]);
  expect((await buyer.api.get(`/order/allorders?lot=${reference}&limit=200`)).body).toHaveLength(200);
  const stranger = await person();
  expect(await own({ lot: reference }, stranger)).toEqual([]);
  expect(await own({ search: reference }, stranger)).toEqual([]);
});

test("a size, an amount and an order's number are matched whole", async () => {
  const { buyer, buy, bulk, own, all, sql } = await openSearch();
  await bulk(12);
  await sql("update orders set offer = '5GB', price_pesewas = 2250 where id = 1");
  await sql("update orders set offer = '5 GB' where id = 2");
  await sql("update orders set offer = '2.5GB', price_pesewas = 12250 where id = 3");
  await sql("update orders set offer = '0.5GB', price_pesewas = 102250 where id = 4");
  await buy(buyer, { offer: "15GB" });

  for (const find of [own, all]) {
    for (const search of ["MTN 5GB", "5 gb mtn"]) expect(await find({ search })).toEqual([2, 1]);
    expect(await find({ search: "2.5gb" })).toEqual([3]);
    expect(await find({ search: "22.50" })).toEqual([1]);
    expect(await find({ search: "1,022.50" })).toEqual([4]);
    expect(await find({ search: "#1" })).toEqual([1]);
  }
});

test("each status is found by the words and the filters that the screens use, at any age", async () => {
  const { shop, admin, buyer, bulk, own, all, buryUnderThousands, database } = await openSearch();
  const [cancelled, rejected, refunded, delivered, pending] = await bulk(5);
  const move = ({ id }, status, reason?) => admin.api.put(`/order/update-status/${id}`, { status, reason });
  const { reason } = succeeded(await cancelOrder(shop, buyer, cancelled.reference));
  await move(rejected, "rejected", reason);
  for (const order of [refunded, delivered]) {
    await move(order, "processing");
    await move(order, "completed");
  }
  await admin.api.post(`/order/refund/${refunded.id}`, { reason: "Never came" });
  async function expectFound(cases) {
    for (const [query, found] of cases) {
      const ids = found.map(({ id }) => id);
      expect([await own(query), await all(query)], JSON.stringify(query)).toEqual([ids, ids]);
    }
  }

  await expectFound([
    [{ search: "Delivered" }, [delivered]],
    [{ search: "not delivered" }, [refunded, rejected, cancelled]],
    [{ search: "on the way" }, [pending]],
    [{ search: "cancel" }, [cancelled]],
    [{ search: "delivered", status: "completed" }, [delivered]],
    [{ search: "cancelled", status: "completed" }, []],
  ]);
  await buryUnderThousands();
  await expectFound([
    [{ search: "cancelled" }, [cancelled]],
    [{ search: "MTN canceled 1gb" }, [cancelled]],
    [{ search: "rejected" }, [rejected]],
    [{ status: "cancelled", network: "MTN" }, [cancelled]],
    [{ status: "refunded" }, [refunded]],
    [{ status: "refunded", network: "MTN" }, [refunded]],
    [{ status: "rejected" }, [rejected, cancelled]],
  ]);
  for (const status of ["refunded", "cancelled"]) {
    expect((await database.measure(() => own({ status }))).rowsRead).toBeLessThan(50);
    expect((await buyer.api.get(`/order/allorders?status=${status}`)).body).toHaveLength(1);
  }
});

test("an admin finds an old order by the supplier's reference or its batch, and its buyer does not", async () => {
  const { shop, admin, buyer, bulk, own, all, sql, buryUnderThousands } = await openSearch();
  const [sent, batched] = await bulk(2);
  const attempt = `${sent.reference}-2`;
  await sql(
    `insert into attempts (reference, order_reference, number, supplier, state, sends, sent_at, last_reply_number, created_at)
    values (?, ?, 2, 'datamart', 'delivered', 1, 0, 0, 0)`,
    attempt,
    sent.reference,
  );
  await sql(
    "insert into batches (reference, network, size, taken_by, closed_at, created_at) values ('B2CDEF', 'MTN', 1, ?, 1, 0)",
    admin.id,
  );
  await sql("insert into batch_orders values ('B2CDEF', ?)", batched.reference);
  await buryUnderThousands();

  for (const [search, order] of [
    [attempt, sent],
    [` 0a1b2c3d-${attempt.toLowerCase()}`, sent],
    ["b2cdef", batched],
  ]) {
    expect(await all({ search })).toEqual([order.id]);
    expect(await own({ search })).toEqual([]);
  }
  expect(await all({ search: `${sent.reference}-3` })).toEqual([]);
  expect(succeeded(await listOrderBatches(shop, admin, batched.reference))).toMatchObject([
    { reference: "B2CDEF" },
  ]);
  expect(await listOrderBatches(shop, buyer, batched.reference)).toMatchObject({ code: "forbidden" });
});

test("the API says when From is after To", async () => {
  const { admin, buyer } = await openSearch();
  for (const { api } of [admin, buyer]) {
    for (const path of ["/order/allorders", "/user/statement"]) {
      expect(await api.get(`${path}?from=2026-03-05&to=2026-03-04`), path).toMatchObject({
        status: 400,
        body: { message: expect.stringContaining("From is after To") },
      });
    }
  }
});

test("free text pages on through every match, and says where it stopped short of the oldest", async () => {
  const { shop, admin, sql } = await openSearch();
  // All in one day, so that no choice of dates could reach the older ones.
  await sql(
    `with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 2400)
    insert into orders (reference, lot, lot_size, user_id, network, offer, receiver, price_pesewas, cost_pesewas,
      status, last_event_number, created_at)
    select 'R' || n, 'R' || n, 1, ?, 'MTN', iif(n = 3 or n > 1200 and n % 4 = 0, '5GB', '15GB'), '0240000099',
      500, 400, 'completed', 1, n / 7 from numbers`,
    admin.id,
  );
  const search = async (cursor?: string) =>
    succeeded(await listAllOrders(shop, admin, { size: 50, search: "MTN 5GB", cursor }));

  const pages = [await search()];
  while (pages.at(-1).next ?? pages.at(-1).cutOff)
    pages.push(await search(pages.at(-1).next ?? pages.at(-1).cutOff.cursor));

  const sizes = pages.map(({ rows, cutOff }) => `${rows.length}${cutOff ? " and cut off" : ""}`);
  expect(sizes).toEqual([...Array(5).fill("50"), "50 and cut off", "0 and cut off", "1"]);
  expect(new Set(pages.flatMap(({ rows }) => rows.map(({ id }) => id))).size).toBe(301);
  let back = pages.at(-1);
  while (back.previous) back = await search(back.previous);
  expect(back.rows[0].id).toBe(2400);

  const first = await admin.api.get("/order/allorders?search=nothing");
  expect([first.body, first.headers.get("Link")]).toEqual([[], null]);
  expect(first.headers.get("Search-Further")).toMatch(/search=nothing&cursor=older-271-1901$/);
  for (const whole of ["R2CDEFGH", "0240000011", "cancelled"])
    expect((await admin.api.get(`/order/allorders?search=${whole}`)).headers.has("Search-Further")).toBe(
      false,
    );
});
