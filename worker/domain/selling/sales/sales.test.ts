import { expect, test } from "vitest";
import { recountBooks } from "#domain/office/books";
import { checkOutOrder, promptForOrder } from "#domain/selling/checkout";
import { cancelOrder, moveOrder, placeOrders, refundOrder } from "#domain/selling/orders";
import { saveStore } from "#domain/selling/stores";
import { advanceCheck, checkState } from "#internal/office/books/nightly-check";
import { openCards } from "#tests/open-cards";
import { deliver, sellInStore } from "#tests/open-earnings";
import { openGuests, withGuests } from "#tests/open-guests";
import { oneGb, openShop } from "#tests/open-shop";
import { openStore } from "#tests/open-store";
import { succeeded } from "#tests/results";
import { withCardFee } from "#values/card-fee";
import { dayMs } from "#values/dates";
import { getOwnSales, listStoreSales } from ".";

const figures = (count, takingsPesewas, profitPesewas) => ({ count, takingsPesewas, profitPesewas });
const salesOf = async (shop, agent, query = {}) =>
  succeeded(await getOwnSales(shop, agent, { size: 10, ...query }));

async function openSales() {
  const opened = await openShop();
  const agent = await opened.person("Agent", { cedis: 5000 });
  return { ...opened, agent, sales: (query = {}) => salesOf(opened.shop, agent, query) };
}

test("a wallet sale counts at the selling price of its moment, or at the Customer price with no store", async () => {
  const { shop, agent, buy, sales, expectBalancedBooks } = await openSales();
  expect((await buy(agent)).resalePesewas).toBe(500);
  await openStore(shop, agent);
  expect((await buy(agent)).resalePesewas).toBe(600);
  succeeded(await saveStore(shop, agent, { prices: [{ network: "MTN", offer: "1GB", price: 5.5 }] }));
  expect((await sales()).today.wallet).toEqual(figures(2, 1100, 200));
  await expectBalancedBooks();
});

test("a Customer's order and a delivery write nothing to the totals", async () => {
  const opened = await openSales();
  const { agent, person, buy, sql } = opened;
  await buy(await person("Customer", { cedis: 10 }));
  expect(await sql("select 1 from sales_totals union all select 1 from customer_totals")).toEqual([]);

  const [sale] = await sellInStore(opened, agent, 1);
  const { reference } = await buy(agent);
  const tables = ["sales_totals", "customer_totals"];
  for (const table of tables)
    await sql(
      `create trigger no_${table} before insert on ${table} begin select raise(abort, 'written'); end`,
    );
  try {
    await deliver(opened, sale);
    await deliver(opened, reference);
    await expect(buy(agent)).rejects.toThrow();
  } finally {
    for (const table of tables) await sql(`drop trigger no_${table}`);
  }
});

test("an agent's repeat sale costs two more written rows than a Customer's order, apart from the admin's report", async () => {
  const { agent, person, buy, database } = await openSales();
  const customer = await person("Customer", { cedis: 20 });
  await buy(agent);
  await buy(customer);
  const [own, usual] = [
    await database.measure(() => buy(agent)),
    await database.measure(() => buy(customer)),
  ];
  expect(own.calls).toBe(usual.calls);
  expect(own.rowsWritten - usual.rowsWritten).toBe(2 + 1);
});

test("rejected, cancelled and refunded orders drop out of the day on which they were placed", async () => {
  const opened = await openSales();
  const { shop, admin, agent, clock, buy, sales, expectBalancedBooks } = opened;
  const [, rejected] = await sellInStore(opened, agent, 1.5, 2);
  const [, cancelled, refunded] = [await buy(agent), await buy(agent), await buy(agent)];
  await deliver(opened, refunded.reference);
  clock.now += dayMs;
  await buy(agent);
  succeeded(await moveOrder(shop, admin, rejected, { status: "rejected" }));
  succeeded(await cancelOrder(shop, agent, cancelled.reference, {}));
  succeeded(await refundOrder(shop, admin, refunded.reference, { reason: "It never came" }));

  const found = await sales({ from: "2026-03-03" });
  expect(found.byTime.rows.map(({ time, store, wallet }) => [time, store, wallet])).toEqual([
    ["2026-03-03", figures(0, 0, 0), figures(0, 0, 0)],
    ["2026-03-04", figures(1, 600, 150), figures(1, 500, 50)],
    ["2026-03-05", figures(0, 0, 0), figures(1, 500, 50)],
  ]);
  expect(found).toMatchObject({ countedFrom: "2026-03-04", inPeriod: { total: figures(3, 1600, 250) } });
  expect(found.storeSales.rows.map((sale) => sale.commissionPesewas)).toEqual([0, 150]);
  expect((await sales({ from: "2020-01-01" })).byTime).toMatchObject({
    unit: "month",
    rows: [{ time: "2026-03", total: figures(3, 1600, 250) }],
  });
  await expectBalancedBooks();
});

test("a card purchase counts, and drops out once however it is reversed and then refunded", async () => {
  const opened = await openCards();
  const { shop, admin, paystack, file, book, expectBalancedBooks } = opened;
  const agent = await opened.person("Agent");
  const { reference, totalPesewas } = succeeded(
    await checkOutOrder(shop, agent, { line: { ...oneGb, customer: "Esi" } }),
  );
  await paystack.pay(reference);
  const order = (await file(reference)).payment.orderReference;
  await deliver(opened, order);
  expect((await salesOf(shop, agent)).bestCustomers).toMatchObject([{ name: "Esi", ...figures(1, 500, 50) }]);

  await paystack.refund(reference);
  await opened.runJobs();
  succeeded(await book(reference, totalPesewas / 100));
  expect((await salesOf(shop, agent)).today.total).toEqual(figures(0, 0, 0));
  succeeded(await refundOrder(shop, admin, order, { reason: "It never came" }));
  expect(await salesOf(shop, agent)).toMatchObject({ today: { total: figures(0, 0, 0) }, bestCustomers: [] });
  await expectBalancedBooks();
});

test("a guest's purchase counts for the store's agent, and so does her own by a prompt", async () => {
  const { shop, person, paystack, guestOrder, expectBalancedBooks } = await openGuests();
  const agent = await person("SuperAgent");
  await guestOrder({ store: (await openStore(shop, agent)).slug });
  succeeded(await promptForOrder(shop, agent, { line: oneGb, payerPhone: "0240000011" }));
  await paystack.pay(paystack.lastPrompt().reference);
  expect((await salesOf(shop, agent)).today).toMatchObject({
    store: figures(1, 600, 180),
    wallet: figures(1, 600, 180),
  });
  await expectBalancedBooks();
});

test("a delivered store sale drops out when Paystack sends its payment back", async () => {
  const opened = withGuests(await openCards());
  const { shop, paystack, book } = opened;
  const agent = await opened.person("Agent");
  const { reference, order } = await opened.guestOrder({ store: (await openStore(shop, agent)).slug });
  await deliver(opened, order);
  await paystack.refund(reference);
  await opened.runJobs();
  succeeded(await book(reference, withCardFee(600, 300) / 100));
  expect(await salesOf(shop, agent)).toMatchObject({
    today: { store: figures(0, 0, 0) },
    storeSales: { rows: [{ isReversed: true, commissionPesewas: 0 }] },
  });
  await opened.expectBalancedBooks();
});

test("an order with no selling price counts as nothing, also when it is cancelled", async () => {
  const { shop, agent, buy, sql, sales, expectBalancedBooks } = await openSales();
  const { reference } = await buy(agent);
  for (const undo of [
    "update orders set resale_pesewas = null",
    "delete from sales_totals",
    "delete from customer_totals",
  ])
    await sql(undo);
  succeeded(await cancelOrder(shop, agent, reference, {}));
  expect(await sales()).toMatchObject({ countedFrom: null, today: { total: figures(0, 0, 0) } });
  await expectBalancedBooks();
});

test("best customers go by what they spent in both channels, under their latest name", async () => {
  const opened = await openSales();
  const { shop, agent, buy, sales } = opened;
  const first = await buy(agent, { customer: "Kofi" });
  await buy(agent, { customer: "Kofi Mensah" });
  await buy(agent);
  await sellInStore(opened, agent, 1.5);
  await buy(agent, { receiver: "0240000011" });
  await buy(agent, { receiver: "0240000012", offer: "20GB" });
  succeeded(await cancelOrder(shop, agent, first.reference, {}));
  expect((await sales()).bestCustomers).toMatchObject([
    { receiver: "0240000012" },
    { receiver: "0240000099", name: "Kofi Mensah", ...figures(3, 1600, 250) },
    { receiver: "0240000011", name: null },
  ]);
});

test("a busy agent's page is one round trip, and reads none of her small customers or old sales", async () => {
  const opened = await openSales();
  const { shop, agent, database, sales } = opened;
  const lines = Array.from({ length: 500 }, (_, place) => ({
    ...oneGb,
    offer: place < 10 ? "20GB" : "1GB",
    receiver: `024100${String(place).padStart(4, "0")}`,
  }));
  succeeded(await placeOrders(shop, agent, { lines }));
  await sellInStore(opened, agent, 1, 200);
  const { calls, rowsRead } = await database.measure(sales);
  expect(calls).toBe(1);
  expect(rowsRead).toBeLessThan(80);
});

test("an agent sees only her own store's sales, and nothing of the payer or the shop's cost", async () => {
  const opened = await openSales();
  const { shop, agent, person } = opened;
  const other = await person("SuperAgent");
  const references = await sellInStore(opened, agent, 1.5, 3);
  await sellInStore(opened, other, 2);

  const first = succeeded(await listStoreSales(shop, agent, { size: 2 }));
  const second = succeeded(await listStoreSales(shop, agent, { size: 2, cursor: first.next }));
  expect([...first.rows, ...second.rows].map(({ reference }) => reference)).toEqual(references.reverse());
  expect(Object.keys(first.rows[0]).join()).not.toMatch(/cost|payer|token|supplier|user/i);
  expect((await other.api.get("/sales/store-orders")).body).toMatchObject([{ price: 6.5, commission: 2 }]);
  expect((await other.api.get("/sales")).body.today.total).toEqual({ count: 1, takings: 6.5, profit: 2 });
  expect((await (await person()).api.get("/sales")).status).toBe(403);
  expect((await agent.api.get("/sales?from=2026-13-01")).status).toBe(400);
});

test.each([
  [
    "update sales_totals set profit_pesewas = 1 where channel = 'wallet'",
    /profit of .* on 2026-03-04 by wallet/,
  ],
  ["delete from sales_totals where period = 'ever'", /count of .* in her store/],
  ["delete from customer_totals", /customers' totals that hold order/],
  ["update customer_totals set takings_pesewas = 1", /takings of .* to 0240000099/],
])("the books report the damage of: %s", async (damage, problem) => {
  const opened = await openSales();
  await opened.buy(opened.agent);
  await opened.buy(opened.agent, { receiver: "0240000011" });
  await sellInStore(opened, opened.agent, 1);
  await opened.sql(damage);
  const { problems } = await recountBooks(opened.shop);
  expect(problems.join("\n")).toMatch(problem);
  while (!(await advanceCheck(opened.shop, 3)));
  expect((await checkState.load(opened.shop.db)).last.problems.sort()).toEqual(problems.sort());
});
