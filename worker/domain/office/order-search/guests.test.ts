import Papa from "papaparse";
import { expect, test } from "vitest";
import { getToday } from "#domain/office/dashboard";
import { exportAllOrders } from "#domain/office/exports";
import { getProfit } from "#domain/office/reports";
import { moveOrder } from "#domain/selling/orders";
import { openGuests } from "#tests/open-guests";
import { openStore } from "#tests/open-store";
import { succeeded } from "#tests/results";
import { listAllOrders } from "./list-all-orders";

/** One 1GB each: the agent's own at 4.50, a guest's at 5.00, and her store's at 6.00. Each costs 4.00. */
async function openWithThreeSales() {
  const opened = await openGuests();
  const { shop, person, buy, guestOrder } = opened;
  const agent = await person("Agent", { cedis: 10 });
  const { slug } = await openStore(shop, agent);
  const own = (await buy(agent)).reference;
  const direct = (await guestOrder({ receiver: "0240000071" })).order;
  const inStore = (await guestOrder({ receiver: "0240000072", payerPhone: "0550000073", store: slug })).order;
  return { ...opened, agent, own, direct, inStore };
}

test("a guest's order is found by its payer, its store, or the word guest", async () => {
  const { shop, admin, agent, direct, inStore } = await openWithThreeSales();
  const found = async (query) =>
    succeeded(await listAllOrders(shop, admin, { size: 20, ...query })).rows.map(
      ({ reference }) => reference,
    );
  expect(await found({ search: "+233 55 000 0073" })).toEqual([inStore]);
  expect(await found({ search: "0240000071" })).toEqual([direct]);
  expect(await found({ search: "Guests" })).toEqual([inStore, direct]);
  expect(await found({ store: agent.id })).toEqual([inStore]);
  expect(await found({ store: agent.id, search: "mtn 1gb" })).toEqual([inStore]);
  expect(await found({ store: agent.id, search: "0240000071" })).toEqual([]);
  expect(await found({ store: agent.id, status: "completed" })).toEqual([]);
});

test("an admin sees a sale's commission and exports it, and staff do not", async () => {
  const { shop, admin, agent, person, inStore } = await openWithThreeSales();
  const staff = await person("Admin", { isOrdersOnly: true });
  const shown = { user: "guest", agentPhoneNumber: "0550000073", storeAgent: agent.username };
  expect((await admin.api.get(`/order/${inStore}`)).body).toMatchObject({ ...shown, commission: 1.5 });
  const forStaff = (await staff.api.get(`/order/${inStore}`)).body;
  expect(forStaff).toMatchObject(shown);
  expect(forStaff).not.toHaveProperty("commission");
  expect((await agent.api.get(`/order/${inStore}`)).status).toBe(404);

  const file = succeeded(await exportAllOrders(shop, admin, "csv", { store: agent.id }));
  const { data } = Papa.parse(await new Response(file.body).text(), { header: true, skipEmptyLines: true });
  expect(data).toMatchObject([
    { Buyer: "Guest", "Store's agent": agent.username, "Commission (GHS)": "1.50" },
  ]);
});

test("profit is after commission, and an agent's row includes her store", async () => {
  const { shop, admin, agent, inStore, expectBalancedBooks } = await openWithThreeSales();
  const profit = succeeded(await getProfit(shop, admin, {}));
  expect(profit.total).toMatchObject({ salesPesewas: 1550, commissionPesewas: 150, profitPesewas: 200 });
  expect(profit.byAgent).toMatchObject([{ id: agent.id, count: 2, profitPesewas: 100 }]);
  expect(succeeded(await getToday(shop, admin)).takings.profitPesewas).toBe(200);

  succeeded(await moveOrder(shop, admin, inStore, { status: "rejected", reason: "Wrong number" }));
  expect(succeeded(await getProfit(shop, admin, {})).total).toMatchObject({
    commissionPesewas: 0,
    profitPesewas: 150,
  });
  await expectBalancedBooks();
});
