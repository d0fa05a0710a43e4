import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { getEarnings } from "#domain/money/earnings";
import { reversePayment } from "#domain/selling/checkout";
import { deliver } from "#tests/open-earnings";
import { openGuests } from "#tests/open-guests";
import { openStore, setAgentPrice } from "#tests/open-store";
import { succeeded } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";

/** A store that earns GH₵ 1.50 on each MTN 1GB. */
async function open() {
  const t = await openGuests();
  const agent = await t.person("Agent");
  const { slug: store } = await openStore(t.shop, agent);
  return { ...t, agent, store, earnings: () => getEarnings(t.shop, agent) };
}

test("a guest's purchase earns the margin that was fixed at checkout, whoever delivers it", async () => {
  const t = await open();
  succeeded(await setRoute(t.shop, t.admin, "MTN", ["datamart"]));
  succeeded(await setRoute(t.shop, t.admin, "Telecel", []));
  const { reference } = await t.checkOut({ store: t.store });
  await setAgentPrice(t, "1GB", 4.9);
  await t.paystack.pay(reference);
  const byHand = await t.guestOrder({
    store: t.store,
    network: "Telecel",
    offer: "10GB",
    receiver: "0200000099",
  });
  await deliver(t, byHand.order);
  await t.pass(dayMs / 24, 6);
  const sold = await t.sql("select status, commission_pesewas as pesewas from orders order by id");
  expect(sold).toMatchObject([{ status: "completed", pesewas: 150 }, { status: "completed" }]);

  await t.pass(dayMs);

  const released = await t.sql("select amount_pesewas as pesewas from transfers where kind = 'commission'");
  expect(released).toEqual(expect.arrayContaining(sold.map(({ pesewas }) => ({ pesewas }))));
  expect(await t.earnings()).toMatchObject({
    pendingPesewas: 0,
    availablePesewas: 150 + Number(sold[1].pesewas),
  });
  await t.expectBalancedBooks();
});

test.each(["before", "after"] as const)(
  "an order and its commission are written together, when the write is dropped %s it commits",
  async (when) => {
    const t = await open();
    const { token, reference } = await t.checkOut({ store: t.store });
    await t.paystack.approve(reference, { quietly: true });
    const counts = () =>
      t.sql("select (select count(*) from orders) as orders, count(*) as commissions from commissions");

    t.database.failNext(when, /insert into "?commissions/, { message: "D1 DB is overloaded" });
    await expect(t.track(token)).rejects.toThrow("overloaded");
    const written = when === "after" ? 1 : 0;
    expect(await counts()).toEqual([{ orders: written, commissions: written }]);

    await t.pass(minuteMs);
    expect(await counts()).toEqual([{ orders: 1, commissions: 1 }]);
    expect(await t.earnings()).toMatchObject({ pendingPesewas: 150 });
    await t.expectBalancedBooks();
  },
);

test("a disputed sale stays in its hold, and booking the reversal cancels its commission", async () => {
  const t = await open();
  succeeded(await setRoute(t.shop, t.admin, "MTN", []));
  const { reference, order } = await t.guestOrder({ store: t.store });
  await deliver(t, order);

  await t.paystack.dispute(reference);
  await t.pass(2 * dayMs);
  expect(await t.earnings()).toMatchObject({ pendingPesewas: 150, availablePesewas: 0 });
  await t.paystack.resolve(reference, "merchant-accepted");
  await t.pass(dayMs);
  expect(await t.earnings()).toMatchObject({ pendingPesewas: 150, availablePesewas: 0 });

  succeeded(await reversePayment(t.shop, t.admin, { reference, amount: 6.18 }));
  expect(await t.earnings()).toMatchObject({ pendingPesewas: 0, availablePesewas: 0, debtPesewas: 0 });
  await t.expectBalancedBooks();
});
