import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { cancelOrder } from "#domain/selling/orders";
import { openCards } from "#tests/open-cards";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

async function openLink() {
  const t = await openCards();
  succeeded(await setRoute(t.shop, t.admin, "MTN", []));
  const chat = await t.chatOf(t.buyer);
  await chat.send("0240000011 1gb");
  await chat.tap("by card");
  const [{ reference }] = await t.sql("select reference from payments");
  /** The message that held the link, once the sweep has asked and the edit has come. */
  async function followed() {
    await t.pass(2 * minuteMs, 4);
    return chat.messages[0];
  }
  return { ...t, chat, reference: String(reference), followed };
}

test("a card link says when Paystack cannot be asked, and is withdrawn while its money goes back", async () => {
  const t = await openLink();
  t.paystack.faults.set("down");
  expect((await t.followed()).text).toContain("could not reach Paystack");
  t.paystack.faults.clear();
  await t.paystack.pay(t.reference, { quietly: true });
  await t.paystack.startRefund(t.reference);
  expect(await t.followed()).toMatchObject({ text: expect.stringContaining("back to you"), buttons: [] });
  await t.paystack.endRefund(t.reference, "processed");
  expect((await t.followed()).text).toContain("Paystack sent this payment back.");
});

test("a card order names its fee, and after a reversal only what reached the wallet", async () => {
  const t = await openLink();
  await t.paystack.pay(t.reference);
  expect((await t.followed()).text).toMatch(/Paid GH₵\s5\.15 through Paystack, with a fee of GH₵\s0\.15/);
  await t.paystack.refund(t.reference, { amount: 200 });
  const { orderReference } = succeeded(await t.book(t.reference, 2));
  succeeded(await cancelOrder(t.shop, t.buyer, orderReference));
  const told = /3\.00 is back in your wallet.*Paystack sent GH₵\s2\.00 back/s;
  expect((await t.followed()).text).toMatch(told);
  expect((await t.chat.send(`/status ${orderReference}`)).text).toMatch(told);
});
