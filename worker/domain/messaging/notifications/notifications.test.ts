import { expect, test } from "vitest";
import { sweep } from "#domain/kernel/outbox";
import { declinePayout } from "#domain/money/payouts";
import { decideTopUp, requestTopUp } from "#domain/money/top-ups";
import { topicsOf } from "#domain/office/live";
import { moveOrders, placeOrders } from "#domain/selling/orders";
import { replyToProblem, reportProblem } from "#domain/selling/problems";
import { openCards } from "#tests/open-cards";
import { withPayouts } from "#tests/open-payouts";
import { oneGb, openShop } from "#tests/open-shop";
import { atOnce, succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { keepNotificationsDays } from "#values/notifications";
import { countUnread, listNotifications, markRead } from "./own-notifications";

/** A buyer with money, who has read all that they were told. */
async function open() {
  const opened = await openShop();
  const { shop, admin } = opened;
  const buyer = await opened.person("Customer", { cedis: 600 });
  await markRead(shop, buyer, {});
  return {
    ...opened,
    buyer,
    unread: async (user = buyer) =>
      succeeded(await listNotifications(shop, user, { size: 20 })).rows.filter(({ isRead }) => !isRead),
    reject: (orders: { reference: string }[], reason = "MTN is down") =>
      moveOrders(
        shop,
        admin,
        orders.map(({ reference }) => reference),
        { status: "rejected", reason },
      ),
  };
}

test("a reply that is sent twice is told once, to its buyer alone, whose open page hears of it", async () => {
  const { shop, admin, buyer, buy, unread, news } = await open();
  const { reference } = await buy(buyer);
  succeeded(await reportProblem(shop, buyer, reference, "No data came"));
  news.length = 0;
  await atOnce(2, () => replyToProblem(shop, admin, reference, "Dial *124#"));

  expect(await unread()).toMatchObject([
    { text: expect.stringContaining("Dial *124#"), path: `/home/orders/${reference}` },
  ]);
  expect(await unread(admin)).toEqual([]);
  expect(topicsOf({ ...buyer, userId: buyer.id, area: "shop" }, news)).toContain("notificationsUpdated");
});

test("a hundred orders of several lists, rejected together and one by one, make one entry", async () => {
  const { shop, buyer, buy, unread, reject, clock, expectBalancedBooks } = await open();
  const { orders } = succeeded(await placeOrders(shop, buyer, { lines: Array(97).fill(oneGb) }));
  const singles = [await buy(buyer), await buy(buyer), await buy(buyer)];
  const late = await buy(buyer);
  await reject(orders);
  expect(await unread()).toMatchObject([
    { title: "97 orders rejected", path: `/home/lots/${orders[0].lot}` },
  ]);

  await reject(singles.slice(0, 2));
  await reject(singles);
  expect(await unread()).toMatchObject([
    {
      title: "100 orders rejected",
      text: expect.stringMatching(/500\.00 was returned.*MTN is down/s),
      path: "/home/my-transactions?status=rejected",
    },
  ]);

  await markRead(shop, buyer, {});
  clock.now += 1000;
  await reject([late]);
  expect(await unread()).toMatchObject([{ title: "Order rejected", path: `/home/orders/${late.reference}` }]);
  await expectBalancedBooks();
});

test("an entry that has grown since the list was loaded stays unread", async () => {
  const { shop, buyer, buy, reject, clock } = await open();
  await reject([await buy(buyer)]);
  const asOf = clock.now++;
  await reject([await buy(buyer)]);
  await markRead(shop, buyer, { asOf });
  expect(await countUnread(shop, buyer)).toBe(1);
});

test("a top-up's outcome is told with its decision, or not at all", async () => {
  const { shop, admin, buyer, unread, database, clock } = await open();
  const ask = async (amount: number) => succeeded(await requestTopUp(shop, buyer, { amount })).reference;
  const [paid, unpaid] = [await ask(70), await ask(80)];
  database.failNext("before", /notifications/, { message: "D1_ERROR: D1 DB is overloaded." });
  await decideTopUp(shop, admin, paid, { status: "approved" }).catch(() => {});
  expect(await unread()).toEqual([]);

  await atOnce(2, () => decideTopUp(shop, admin, paid, { status: "approved" }));
  clock.now++;
  await decideTopUp(shop, admin, unpaid, { status: "declined", reason: "No money came" });
  expect((await unread()).map(({ text }) => text)).toEqual([
    expect.stringMatching(/80\.00 was declined.*No money came/s),
    expect.stringContaining("70.00 was added"),
  ]);
});

test("a payout's outcome is told to its agent", async () => {
  const { shop, admin, agent, asked, unread } = await withPayouts(await open());
  const reference = await asked();
  succeeded(await declinePayout(shop, admin, reference, { reason: "Wrong name" }));
  expect(await unread(agent)).toContainEqual(
    expect.objectContaining({ title: "Payout declined", text: expect.stringContaining("Wrong name") }),
  );
});

test("a card top-up is told, and a card payment that bought its order is not", async () => {
  const { buyer, paidOrder, paidTopUp } = await openCards();
  await paidOrder();
  const reference = await paidTopUp();
  expect((await buyer.api.get("/notifications")).body).toMatchObject([
    { kind: "payment_credited", reference, text: expect.stringContaining("200.00 was added") },
  ]);
});

test("the API marks only the caller's own as read, and old ones are pruned", async () => {
  const { shop, admin, buyer, fund, clock } = await open();
  clock.now++;
  await fund(buyer, 5);
  const [{ _id, read }] = (await buyer.api.get("/notifications")).body;
  expect(read).toBe(false);
  await admin.api.post("/notifications/read", { ids: [_id] });
  expect(await countUnread(shop, buyer)).toBe(1);
  expect((await buyer.api.post("/notifications/read", { ids: [_id] })).body).toEqual({ unread: 0 });

  clock.now += keepNotificationsDays * dayMs;
  await sweep(shop);
  expect(succeeded(await listNotifications(shop, buyer, { size: 20 })).rows).toMatchObject([
    { id: Number(_id) },
  ]);
});
