import { expect, test } from "vitest";
import { moveOrders } from "#domain/selling/orders";
import { oneGb, openShop } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { hidden, workbookOf } from "#tests/workbooks";
import { hourMs } from "#values/dates";

const rowsOf = (count) =>
  Array.from({ length: count }, (_, n) => ({ ...oneGb, receiver: `0${240000000 + n}` }));

test("a preview prices each row for its buyer, and names problems and likely slips", async () => {
  const { person, sql } = await openShop();
  const { api } = await person("Agent");
  const list = "Hello\n0240000011 1\n0200000012 2gb\n0240000013 7\n024 000 0011 1GB";

  const { body } = await api.post("/order/bulk/preview?network=mtn", list);

  expect(body).toMatchObject({
    rows: [
      {
        line: 2,
        network: "MTN",
        offer: "1GB",
        receiver: "0240000011",
        price: 4.5,
        problem: null,
        warnings: [],
      },
      { line: 3, price: 9, warnings: [expect.stringContaining("usually on Telecel")] },
      { line: 4, price: null, problem: "MTN has no 7GB offer on sale." },
      { line: 5, warnings: ["This repeats line 2."] },
    ],
    total: 18,
  });
  const form = `--x\r\nContent-Disposition: form-data; name="file"; filename="0240000099 5.txt"\r\n\r\n${list}\r\n--x--`;
  const asForm = { "Content-Type": "multipart/form-data; boundary=x" };
  expect((await api.post("/order/bulk/preview?network=MTN", form, asForm)).body).toEqual(body);
  const named = `--x\r\nContent-Disposition: form-data; name="network"\r\n\r\nMTN\r\n${form}`;
  expect((await api.post("/order/bulk/preview", named, asForm)).body).toEqual(body);
  expect((await api.post("/order/bulk/preview?network=Glo", list)).status).toBe(400);
  expect((await api.post("/order/bulk/preview", "0240000011 1\n".repeat(2001))).status).toBe(413);
  expect(await sql("select id from orders")).toEqual([]);
});

test("an order is ready with a warning when a reply names its number", async () => {
  const { person } = await openShop();
  const { api } = await person("Agent");
  const chat = "[05/03, 10:15] Kofi: 0240000011 1gb\n[05/03, 10:20] Hub: 0240000011 1gb done";

  expect((await api.post("/order/bulk/preview", chat)).body.rows).toMatchObject([
    { problem: null, warnings: ["Check line 2, which names this number too."] },
    { problem: "This may have been sent before." },
  ]);
});

test("a preview says what was left out, also when that was everything", async () => {
  const { api } = await (await openShop()).person("Agent");
  const preview = async (list) => (await api.post("/order/bulk/preview", list)).body;
  const unseen = hidden("0240000012", "2GB");
  const leftOut = [expect.stringContaining("1 hidden row")];
  expect(await preview(workbookOf([{ rows: [["0240000011", "1GB"], unseen] }]))).toMatchObject({
    total: 4.5,
    leftOut,
  });
  expect(await preview(workbookOf([{ rows: [unseen] }]))).toMatchObject({ rows: [], leftOut });
  expect((await preview("0240000011 1")).leftOut).toEqual([]);
});

test("the same list pasted again soon after warns", async () => {
  const { person, clock } = await openShop();
  const { api } = await person("Agent", { cedis: 9 });
  const preview = async () => (await api.post("/order/bulk/preview", "0240000011 1\n0240000012 1")).body;
  const { rows, total } = await preview();
  expect((await api.post("/order/bulk", { rows, totalAmount: total })).status).toBe(200);

  expect(await preview()).toMatchObject({ warnings: [expect.stringContaining("this whole list")] });
  clock.now += hourMs;
  expect(await preview()).toMatchObject({ warnings: [], rows: [{ warnings: [] }, { warnings: [] }] });
});

test("a lot that is one pesewa short, or has one bad row, changes nothing", async () => {
  const { person, balanceOf, sql } = await openShop();
  const buyer = await person("Customer", { cedis: 499.99 });
  const buy = (rows) => buyer.api.post("/order/bulk", { rows });

  expect((await buy(rowsOf(100))).status).toBe(402);
  expect(await buy([...rowsOf(50), { ...oneGb, offer: "7GB" }])).toMatchObject({
    status: 400,
    body: { message: "Row 51: MTN has no 7GB offer on sale." },
  });
  expect((await buy(rowsOf(2001))).status).toBe(413);

  expect(await sql("select id from orders")).toEqual([]);
  expect(await balanceOf(buyer)).toBe(49_999);
});

test("a lot of 2,000 sent twice is placed once, inside D1's production limits", async () => {
  const { person, database, balanceOf, expectBalancedBooks } = await openShop();
  const buyer = await person("Agent", { cedis: 20_000 });
  const send = () => buyer.api.post("/order/bulk", { rows: rowsOf(2000) }, { "Idempotency-Key": "lot" });
  let first = {};

  // The runtime itself refuses a statement with more than 100 parameters.
  const usage = await database.measure(async () => {
    first = (await send()).body;
  });

  expect(usage.calls).toBe(3);
  expect(usage.largestValueBytes).toBeLessThan(2_000_000);
  expect(first.orders.map(({ receiver }) => receiver)).toEqual(rowsOf(2000).map(({ receiver }) => receiver));
  expect((await send()).body).toEqual(first);
  expect(await balanceOf(buyer)).toBe(1_100_000);
  await expectBalancedBooks();
});

test("a lot racing single purchases never overdraws", async () => {
  const { person, balanceOf, sql, expectBalancedBooks } = await openShop({ objects: true });
  const buyer = await person("Customer", { cedis: 100 });

  await atOnce(21, (n) =>
    n === 3 ? buyer.api.post("/order/bulk", { rows: rowsOf(15) }) : buyer.api.post("/order/create", oneGb),
  );

  expect(await sql("select id from orders")).toHaveLength(20);
  expect(await balanceOf(buyer)).toBe(0);
  await expectBalancedBooks();
});

test("rejecting part of a lot refunds just those rows", async () => {
  const { shop, admin, person, balanceOf, expectBalancedBooks } = await openShop();
  const buyer = await person("Customer", { cedis: 40 });
  const rows = ["1GB", "2GB", "5GB"].map((offer) => ({ ...oneGb, offer }));
  const { orders } = (await buyer.api.post("/order/bulk", { rows })).body;

  succeeded(
    await moveOrders(shop, admin, [orders[0].reference, orders[2].reference], { status: "rejected" }),
  );

  expect(await balanceOf(buyer)).toBe(3000);
  await expectBalancedBooks();
});
