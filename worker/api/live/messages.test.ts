import { expect, test } from "vitest";
import { requestTopUp, topUpNews } from "#domain/money/top-ups";
import type { Listener } from "#domain/office/live";
import { openDelivery } from "#tests/open-delivery";
import { openLot } from "#tests/open-lot";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { toMessages } from "./messages";

test("one change sends at most 20 messages, and the last says how many were left out", async () => {
  const { shop, buyer, news } = await openLot(50);
  const listener = { userId: buyer.id, level: buyer.level, status: buyer.status } as Listener;
  const placed = news.find((item) => item.kind === "orders");
  const omissions = (count: number) =>
    toMessages(shop, listener, [{ kind: "orders", records: placed.records.slice(0, count) }]).map(
      (sent) => sent.omitted,
    );
  expect(omissions(50)).toEqual([...Array(19).fill(undefined), 30]);
  expect(omissions(20)).toEqual(Array(20).fill(undefined));
  expect(toMessages(shop, { ...listener, userId: "another" }, [placed])).toEqual([]);
});

test("an order's event gives its supplier to admins and staff, and its cost to an Admin only", async () => {
  const t = await openDelivery("datamart");
  t.supplier.prices.set("MTN", "1GB", 410);
  const order = await t.current(await t.send());
  const staff = await t.person("Admin", { isOrdersOnly: true });
  const heardBy = ({ id, level, status, isOrdersOnly }) => {
    const listener = { userId: id, level, status, isOrdersOnly } as Listener;
    return toMessages(t.shop, listener, [{ kind: "orders", records: [order] }])[0].data;
  };
  const supplier = { supplier: "datamart", supplierReference: order.supplierReference };
  expect(heardBy(t.admin)).toMatchObject({ ...supplier, cost: 4.1 });
  expect(heardBy(staff)).toMatchObject(supplier);
  expect(heardBy(staff)).not.toHaveProperty("cost");
  expect(JSON.stringify(heardBy(t.buyer))).not.toMatch(/supplier|cost|datamart/i);
});

test("a top-up's event gives staff only the end of its transaction id", async () => {
  const { shop, admin, person } = await openShop();
  const [payer, staff] = [
    await person(),
    await person("Admin", { isOrdersOnly: true, mayViewPayments: true }),
  ];
  const topUp = succeeded(await requestTopUp(shop, payer, { amount: 60, transactionId: "71234567890" }));
  const heardBy = (user) => toMessages(shop, { ...user, userId: user.id }, topUpNews.of([topUp]))[0].data;
  expect([payer, admin, staff].map(heardBy)).toMatchObject(
    ["71234567890", "71234567890", "…7890"].map((transactionId) => ({ transactionId })),
  );
});
