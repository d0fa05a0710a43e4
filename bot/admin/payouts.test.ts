import { expect, test } from "vitest";
import { approvePayout, declinePayout, settlePayout } from "#domain/money/payouts";
import { setStatus } from "#domain/people/accounts";
import { openBot } from "#tests/open-bot";
import { withTransfers } from "#tests/open-payouts";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";

/** Two linked admins, who have been alerted to a linked agent's payout. */
async function openDesk() {
  const t = await withTransfers(await openBot());
  const settle = () => t.pass(4000, 4);
  await settle();
  const [one, two, own] = [await t.chatOf(t.admin), await t.chatOf(t.otherAdmin), await t.chatOf(t.agent)];
  const staff = await t.chatOf(await t.person("Admin", { isOrdersOnly: true }));
  const reference = await t.asked();
  await settle();
  return { ...t, one, two, own, staff, reference, settle };
}

test("two admins who confirm in the chat, and one on the web, make one transfer", async () => {
  const { shop, admin, reference, one, two, own, staff, settle, end, sends, expectBalancedBooks } =
    await openDesk();
  expect(staff.messages).toEqual([]);
  expect(two.last()).toMatchObject({
    text: expect.stringMatching(/30.00 for agent.*0244000123, MTN, AMA SERWAA MENSAH/s),
    labels: ["Approve", "Paid by hand", "Decline"],
  });
  const [first, second] = [await one.tap("Approve"), await two.tap("Approve")];
  expect(first.text).toContain("has not been paid to this number before");
  expect(first.labels[0]).toMatch(/Yes, send GH₵.30.00 to agent/);
  await Promise.all([one.tap("Yes", first), two.tap("Yes", second), approvePayout(shop, admin, reference)]);
  await settle();
  await end("success");
  await settle();
  expect(sends()).toHaveLength(1);
  for (const { messages } of [one, two]) {
    expect(messages[0]).toMatchObject({
      text: expect.stringContaining("Paid by Paystack, approved by"),
      labels: [],
    });
  }
  await end("reversed");
  await settle();
  expect(own.messages.map(({ text }) => text)).toEqual([
    expect.stringMatching(/30.00 to 024 400 0123 was paid/),
    expect.stringContaining("back in your earnings"),
  ]);
  await expectBalancedBooks();
});

test("Paystack's refusal brings the buttons back with its reason, and an old tap does nothing", async () => {
  const { paystack, one, two, own, reference, settle, payoutOf, sends, expectBalancedBooks } =
    await openDesk();
  paystack.business.isStarter = true;
  const question = await one.tap("Approve");
  await one.tap("Yes", question);
  await settle();
  await one.tap("Yes", question);
  await settle();
  expect(sends()).toHaveLength(1);
  expect(two.last().text).toContain("A Starter account");
  await two.tap("Yes", await two.tap("Paid by hand"));
  await settle();
  expect(await payoutOf(reference)).toMatchObject({ status: "paid", isByHand: true });
  expect(one.messages[0]).toMatchObject({
    text: expect.stringContaining("Paid by hand by admin"),
    labels: [],
  });
  expect(own.last().text).toContain("an admin sends it by hand");
  await expectBalancedBooks();
});

test("a ban stops an approval that was already on the screen, and a decline on the web redraws the alert", async () => {
  const { shop, admin, agent, one, two, own, reference, settle, payoutOf } = await openDesk();
  const question = await one.tap("Approve");
  await setStatus(shop, admin, agent.id, "Banned");
  expect((await one.tap("Yes", question)).text).toContain("banned");
  expect((await two.tap("Paid by hand")).labels).toEqual(["Back"]);
  expect((await payoutOf(reference)).status).toBe("pending");

  await setStatus(shop, admin, agent.id, "Active");
  await declinePayout(shop, admin, reference, { reason: "Use <your> own number" });
  await settle();
  expect(two.last()).toMatchObject({
    text: expect.stringContaining(`Declined by ${admin.username}`),
    labels: [],
  });
  expect(own.last().text).toContain("Reason: Use <your> own number");
});

test("the alert of a transfer that another admin settles still names the one who approved it", async () => {
  const { shop, admin, otherAdmin, one, reference, settle, pass } = await openDesk();
  await approvePayout(shop, admin, reference);
  await settle();
  await pass(dayMs);
  succeeded(
    await settlePayout(shop, otherAdmin, reference, { outcome: "paid", evidence: "Their dashboard" }),
  );
  await settle();
  expect(one.messages[0].text).toMatch(new RegExp(`approved by ${admin.username}\\b`));
});
