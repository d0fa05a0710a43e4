import { expect, test } from "vitest";
import { remedyFailures, takeBatch } from "#domain/fulfilment/batches";
import { setRoute } from "#domain/fulfilment/delivery";
import { runCommand } from "#domain/money/wallet";
import { bookRules } from "#domain/office/books";
import { applyRemedy } from "#domain/office/inbox";
import { getSummary } from "#domain/office/reports";
import { cancelOrder, cancelOrderCommand, moveOrder, refundOrder } from "#domain/selling/orders";
import { figuresOf } from "#internal/office/books/rule";
import { slice } from "#internal/office/books/slices";
import { openCards } from "#tests/open-cards";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { getOrderPayment } from "./own-payments";
import { reversePaymentCommand } from "./reverse-payment";

/** An order of GH₵ 5.00, paid with 5.15 by card, in a shop that delivers it by hand. */
async function open() {
  const t = await openCards();
  succeeded(await setRoute(t.shop, t.admin, "MTN", []));
  const { reference, order } = await t.paidOrder();
  const move = async (status) => succeeded(await moveOrder(t.shop, t.admin, order, { status }));
  async function expectMoney(balancePesewas: number, lossesPesewas: number): Promise<void> {
    expect(await t.balanceOf(t.buyer)).toBe(balancePesewas);
    expect(succeeded(await getSummary(t.shop, t.admin))).toMatchObject({ lossesPesewas });
    await t.expectBalancedBooks();
  }
  return { ...t, reference, order, move, expectMoney };
}
type Opened = Awaited<ReturnType<typeof open>>;

test("an order's payment is shown to its buyer and to an admin, and to nobody else", async () => {
  const t = await open();
  const paid = { reference: t.reference, pricePesewas: 500, feePesewas: 15, totalPesewas: 515 };
  for (const viewer of [t.buyer, t.admin])
    expect(await getOrderPayment(t.shop, viewer, t.order)).toMatchObject(paid);
  expect((await t.buyer.api.get(`/order/${t.order}`)).body).toMatchObject({
    totalAmount: 5,
    payment: { reference: t.reference, fee: 0.15, amount: 5.15 },
  });
  for (const viewer of [await t.person(), await t.person("Admin", { isOrdersOnly: true })]) {
    expect(await getOrderPayment(t.shop, viewer, t.order)).toBeNull();
  }
});

test("reversing the payment of an order that nobody has taken rejects it, so it cannot be cancelled", async () => {
  const t = await open();
  await t.paystack.refund(t.reference);
  expect((await t.file(t.reference)).due).toMatchObject({ rejectsOrder: true, takenBackPesewas: 500 });
  succeeded(await t.book(t.reference, 5.15));
  expect(await cancelOrder(t.shop, t.buyer, t.order)).toMatchObject({ code: "wrong_status" });
  await t.expectMoney(0, 15);
});

test.each([
  { wallet: 0, after: 300 },
  { wallet: 1.5, after: 450 },
  { wallet: 10, after: 1300 },
])(
  "after a part reversal, cancelling returns only the rest (wallet of $wallet)",
  async ({ wallet, after }) => {
    const t = await open();
    if (wallet > 0) await t.fund(t.buyer, wallet);
    await t.paystack.refund(t.reference, { amount: 200 });
    succeeded(await t.book(t.reference, 2));
    succeeded(await cancelOrder(t.shop, t.buyer, t.order));
    await t.expectMoney(after, 0);
  },
);

test("a second part that completes the price rejects the order, and repays the first part's loss", async () => {
  const t = await open();
  for (const amount of [200, 300]) {
    await t.paystack.refund(t.reference, { amount });
    succeeded(await t.book(t.reference, amount / 100));
  }
  expect((await t.buyer.api.get(`/order/${t.order}`)).body.status).toBe("rejected");
  await t.expectMoney(0, 0);
});

/** Each has the order taken, and gives the step that then refunds it. */
const refunds: Record<string, (t: Opened) => Promise<() => Promise<unknown>>> = {
  async "an admin's rejection"(t) {
    await t.move("processing");
    return () => t.move("rejected");
  },
  async "the refund of a completed order"(t) {
    await t.move("processing");
    await t.move("completed");
    return async () => succeeded(await refundOrder(t.shop, t.admin, t.order, { reason: "It never came." }));
  },
  async "a batch's refund"(t) {
    const batch = succeeded(await takeBatch(t.shop, t.admin, { network: "MTN" })).reference;
    return async () =>
      succeeded(await remedyFailures(t.shop, t.admin, batch, { remedy: "refund", references: [t.order] }));
  },
  async "a forced rejection while a supplier has it"(t) {
    succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart"]));
    await t.pass(minuteMs / 60);
    expect(await t.sql("select holder_kind from orders")).toEqual([{ holder_kind: "supplier" }]);
    return async () =>
      succeeded(await moveOrder(t.shop, t.admin, t.order, { status: "rejected", force: true }));
  },
};

test.each(Object.keys(refunds))("after a reversal, %s pays nobody twice", async (name) => {
  const t = await open();
  const refund = await refunds[name](t);
  await t.paystack.refund(t.reference);
  succeeded(await t.book(t.reference, 5.15));
  await t.expectMoney(0, 515);
  await refund();
  expect(await t.sql("select is_refunded from orders")).toEqual([{ is_refunded: 1 }]);
  await t.expectMoney(0, 15);
});

test.each([
  [0, 1],
  [1, 0],
])("a reversal and a cancellation that wait together pay once, in the order %i, %i", async (...turns) => {
  const t = await open();
  await t.paystack.refund(t.reference, { amount: 200 });
  const userId = t.buyer.id;
  const input = { reference: t.reference, amountPesewas: 200 };
  const commands = [
    () => runCommand(t.shop, reversePaymentCommand, { userId, actorId: t.admin.id, input }),
    () => runCommand(t.shop, cancelOrderCommand, { userId, actorId: userId, input: { name: t.order } }),
  ];
  // The first command occupies the wallet, so that the other two are decided on one reading.
  const blocker = runCommand(t.shop, cancelOrderCommand, {
    userId,
    actorId: userId,
    input: { name: "NONE" },
  });
  (await Promise.all(turns.map((turn) => commands[turn]()))).forEach(succeeded);
  await blocker;
  await t.expectMoney(300, 0);
});

test("the books check finds a refund that skipped the loss, and an order that forgot it", async () => {
  const t = await open();
  await t.paystack.refund(t.reference, { amount: 200 });
  succeeded(await t.book(t.reference, 2));
  const problems = async () => JSON.stringify((await t.admin.api.get("/admin/books")).body.problems);
  await t.sql("update orders set reversed_pesewas = 0");
  expect(await problems()).toContain("The loss held against the order");
  succeeded(await cancelOrder(t.shop, t.buyer, t.order));
  await t.sql("update orders set reversed_pesewas = 200");
  expect(await problems()).toContain("The loss repaid from the refund");
});

test("after a part reversal, rejecting what a supplier refused returns only the rest", async () => {
  const t = await open();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart"]));
  t.sandbox.datamart.faults.set("refuse");
  await t.pass(1000);
  await t.paystack.refund(t.reference, { amount: 200 });
  succeeded(await t.book(t.reference, 2));
  succeeded(
    await applyRemedy(t.shop, t.admin, {
      kind: "supplier_refused",
      remedy: "reject",
      subjects: [t.order],
    }),
  );
  await t.expectMoney(300, 0);
});

test("a slice of the books that ends at a payment holds all of its reversals", async () => {
  const t = await open();
  for (const amount of [100, 100]) {
    await t.paystack.refund(t.reference, { amount });
    succeeded(await t.book(t.reference, 1));
  }
  const rule = bookRules.find(({ describe }) => describe("X") === "The loss for payment X");
  expect(await t.shop.db.all(figuresOf(rule, slice("", t.reference)))).toMatchObject([
    { found: 200, expected: 200 },
  ]);
  expect(await t.shop.db.all(figuresOf(rule, slice(t.reference, null)))).toEqual([]);
});
