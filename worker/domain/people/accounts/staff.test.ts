import { expect, test } from "vitest";
import { getDeliveryDetails, lookUpNow, setRoute, takeByHand } from "#domain/fulfilment/delivery";
import { commit } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { requestTopUp } from "#domain/money/top-ups";
import { countWaitingWork, getToday } from "#domain/office/dashboard";
import { applyRemedy, listIncidents } from "#domain/office/inbox";
import { listAllOrders } from "#domain/office/order-search";
import {
  getLot,
  getOrderDetails,
  moveOrder,
  moveOrders,
  placeOrders,
  previewLotMove,
  previewMove,
  refundOrder,
} from "#domain/selling/orders";
import { listen } from "#tests/listen";
import { openBot } from "#tests/open-bot";
import { openDelivery } from "#tests/open-delivery";
import { oneGb, openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";

const asStaff = { isOrdersOnly: true };
const money = /pesewas|amount|balance|₵/i;
const marked = { userLevel: "Admin", ordersOnly: true };

test("the mark applies to the next call, and ends with the level", async () => {
  const { admin, person } = await openShop();
  const other = await person("Admin");
  const set = (body: object) => admin.api.put(`/user/${other.id}/level`, body);
  expect((await set(marked)).body).toMatchObject(marked);
  expect((await other.api.get("/admin/summary")).status).toBe(403);
  expect((await other.api.put(`/user/${other.id}/level`, { ...marked, ordersOnly: false })).status).toBe(403);
  expect((await set({ userLevel: "Admin" })).body).toMatchObject(marked);
  await set({ ...marked, ordersOnly: false });
  expect((await other.api.get("/admin/summary")).status).toBe(200);
  await set(marked);
  expect((await set({ userLevel: "Agent" })).body).toMatchObject({ userLevel: "Agent", ordersOnly: false });
  expect((await set({ userLevel: "Agent", ordersOnly: true })).status).toBe(400);
});

test("staff do not stand in for the last full Admin", async () => {
  const { admin, person } = await openShop();
  await person("Admin", asStaff);
  for (const [path, body] of [
    ["level", marked],
    ["level", { userLevel: "Agent" }],
    ["status", { status: "Banned" }],
  ]) {
    expect((await admin.api.put(`/user/${admin.id}/${path}`, body)).body.code).toBe("last_admin");
  }
});

test("staff take orders to their end, and no answer holds an amount", async () => {
  const { shop, admin, person, balanceOf, expectBalancedBooks } = await openShop();
  const [staff, buyer] = [await person("Admin", asStaff), await person("Customer", { cedis: 20 })];
  const lines = [1, 2, 3].map((last) => ({ ...oneGb, receiver: `024000010${last}` }));
  const { orders } = succeeded(await placeOrders(shop, buyer, { lines }));
  const [[one, two, three], { lot }] = [orders.map(({ reference }) => reference), orders[0]];
  const answers = [
    await listAllOrders(shop, staff, { lot, size: 10 }),
    await getLot(shop, staff, lot),
    await previewMove(shop, staff, [one], "rejected"),
    await previewLotMove(shop, staff, lot, "rejected"),
    await takeByHand(shop, staff, [one]),
    await moveOrder(shop, staff, one, { status: "completed" }),
    await refundOrder(shop, staff, one, { reason: "Never arrived" }),
    await moveOrders(shop, staff, [two], { status: "processing" }),
    await moveOrders(shop, staff, [two], { status: "rejected" }),
    await getOrderDetails(shop, staff, one),
    (await staff.api.get("/order/allorders")).body,
    (await staff.api.get(`/order/${one}`)).body,
    (await staff.api.put(`/order/update-status/${three}`, { status: "processing" })).body,
  ];
  for (const answer of answers.map((answer) => JSON.stringify(answer))) {
    expect(answer).toContain("024000010");
    expect(answer).not.toMatch(money);
  }
  const found = async (viewer: typeof admin) =>
    succeeded(await listAllOrders(shop, viewer, { search: "5.00", size: 10 })).rows;
  expect([(await found(admin)).length, (await found(staff)).length]).toEqual([3, 0]);
  expect(succeeded(await getToday(shop, admin)).takings).toEqual({
    count: 1,
    salesPesewas: 500,
    profitPesewas: 100,
  });
  expect(succeeded(await getToday(shop, staff)).takings).toBeNull();
  expect(await balanceOf(buyer)).toBe(1500);
  await expectBalancedBooks();
});

test("staff get an order's incidents and attempts without the supplier's words, and no other incident", async () => {
  const { shop, admin, person, send } = await openDelivery();
  const staff = await person("Admin", asStaff);
  const { reference } = await send();
  const detail = "Balance GH₵ 3.00";
  await commit(
    shop.db,
    incidentWrites(shop, [
      { kind: "long_wait", subject: reference, detail },
      { kind: "supplier_out_of_funds", subject: "datamart", detail },
    ]),
  );
  const firstReply = async (viewer: typeof admin) =>
    succeeded(await getDeliveryDetails(shop, viewer, reference)).attempts[0].replies[0];
  expect((await firstReply(admin)).reply).not.toBe("");
  expect(await firstReply(staff)).toMatchObject({ outcome: "accepted", reply: "" });
  expect(JSON.stringify(succeeded(await lookUpNow(shop, staff, [reference])))).not.toMatch(money);
  expect(succeeded(await listIncidents(shop, staff))).toMatchObject([
    { kind: "long_wait", items: [{ detail: "" }] },
  ]);
  expect(succeeded(await countWaitingWork(shop, staff)).incidents).toBe(1);
  const resumed = await applyRemedy(shop, staff, {
    kind: "supplier_out_of_funds",
    remedy: "resume",
    subjects: ["datamart"],
  });
  expect(resumed).toMatchObject({ code: "forbidden" });
  succeeded(await applyRemedy(shop, staff, { kind: "long_wait", remedy: "dismiss", subjects: [reference] }));
});

test("a socket that is open when its Admin is made staff hears orders without prices, and no wallet", async () => {
  const { shop, admin, person, buy } = await openShop({ objects: true });
  const [staff, buyer] = [await person("Admin"), await person("Customer", { cedis: 20 })];
  const [before, owner] = [await listen(staff), await listen(admin)];
  await admin.api.put(`/user/${staff.id}/level`, marked);
  await before.hears("CurrUserUpdated", marked);
  const after = await listen(staff);
  const since = before.messages.length;
  succeeded(await requestTopUp(shop, buyer, { amount: 60 }));
  const { reference } = await buy(buyer);
  await owner.hears("ordersUpdated", { reference, totalAmount: 5 });
  for (const socket of [before, after]) await socket.hears("ordersUpdated", { reference });
  expect(JSON.stringify([before.messages.slice(since), after.messages])).not.toMatch(money);
});

test("the bot gives staff order alerts that they can act on, and no money", async () => {
  const { shop, admin, person, chatOf, buy, pass, sql } = await openBot();
  succeeded(await setRoute(shop, admin, "MTN", []));
  const [staff, buyer] = [await person("Admin", asStaff), await person("Customer", { cedis: 20 })];
  const chat = await chatOf(staff);
  succeeded(await requestTopUp(shop, buyer, { amount: 60 }));
  const { reference } = await buy(buyer);
  await pass(2000, 2);
  await chat.tap("Yes", await chat.tap("Process"));
  expect(await sql("select status from orders")).toEqual([{ status: "processing" }]);
  await commit(
    shop.db,
    incidentWrites(shop, [{ kind: "long_wait", subject: reference, detail: "Balance GH₵ 3.00" }]),
  );
  await pass(2000, 2);
  await chat.send("/today");
  const text = chat.messages.map((message) => message.text).join("\n");
  expect(text).toContain("Waiting a long time");
  expect(text).toContain("0 pending, 1 processing");
  expect(text).not.toMatch(/₵|Top-up/);
});
