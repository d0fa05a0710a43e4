import { expect, test } from "vitest";
import { openBot } from "#tests/open-bot";
import { withMomo } from "#tests/open-momo";

/** Two linked admins, and a payment of 380 that was credited to Ama. */
async function openDesk() {
  const t = await withMomo(await openBot());
  const code = await t.codeOf(t.ama);
  const { transactionId } = await t.phone.receive({ amount: 380, reference: code });
  const [one, two] = [await t.chatOf(t.admin), await t.chatOf(await t.person("Admin"))];
  const settle = () => t.pass(4000, 4);
  async function reverse(stage: "withheld" | "reversed") {
    await t.phone.reverse(stage, { amount: 380, transactionId });
    await settle();
  }
  return { ...t, code, one, two, settle, reverse };
}

test("each stage reaches every admin as a new message, and two who confirm take it back once", async () => {
  const { ama, code, one, two, reverse, settle, chatOf, balanceOf, fund, expectBalancedBooks } =
    await openDesk();
  await fund(ama, 400);
  const own = await chatOf(ama);
  await reverse("withheld");
  expect(one.last().text).toMatch(new RegExp(`withheld.*${code} of ${ama.username}`, "s"));
  await reverse("reversed");
  expect(two.messages).toMatchObject([
    { text: expect.stringContaining("A newer alert"), labels: [] },
    { text: expect.stringContaining("same transaction ID"), labels: ["Take back", "Dismiss"] },
  ]);

  const [first, second] = [await one.tap("Take back"), await two.tap("Take back")];
  expect(first.text).toMatch(/380.00 from the wallet/);
  await Promise.all([one.tap("Yes", first), two.tap("Yes", second), one.tap("Yes", first)]);
  await settle();
  expect(await balanceOf(ama)).toBe(40_000);
  for (const { messages } of [one, two]) {
    expect(messages[1]).toMatchObject({
      text: expect.stringContaining(`${code} was taken back`),
      labels: [],
    });
  }
  expect(own.messages.filter(({ text }) => text.includes("took back"))).toHaveLength(1);
  await expectBalancedBooks();
});

test("of several payments, the button takes back the one that it names", async () => {
  const { phone, ama, kofi, codeOf, one, reverse, balanceOf } = await openDesk();
  await phone.receive({ amount: 380, reference: await codeOf(kofi) });
  await reverse("withheld");
  expect(one.last().labels).toEqual(["1. Take back", "2. Take back", "Dismiss"]);
  expect((await one.tap("2. Take back")).text).toMatch(new RegExp(`${ama.username}.*only a guess`, "s"));
  await one.tap("Yes");
  expect([await balanceOf(ama), await balanceOf(kofi)]).toEqual([0, 38_000]);
});

test("dismissing in the chat moves no money", async () => {
  const { admin, ama, one, reverse, settle, balanceOf, alerts } = await openDesk();
  await reverse("reversed");
  await one.tap("Dismiss");
  await one.tap("Yes");
  await settle();
  expect(one.last().text).toContain(`Dismissed, by ${admin.username}`);
  expect([await balanceOf(ama), await alerts()]).toEqual([38_000, []]);
});

test("what the wallet lacks can be recorded as a debt, which its owner's chat shows and sees repaid", async () => {
  const { ama, one, reverse, settle, chatOf, fund, phone, codeOf, expectBalancedBooks } = await openDesk();
  await fund(ama, -300);
  const own = await chatOf(ama);
  await reverse("reversed");
  await one.tap("Take back");
  await one.tap(/record .*300.00 as a debt/);
  await settle();
  expect((await own.send("/balance")).text).toMatch(/You owe the shop GH₵\s300.00/);

  await phone.receive({ amount: 100, reference: await codeOf(ama) });
  await settle();
  expect(own.last().text).toMatch(/100.00 of it repaid your debt.*You owe the shop GH₵\s200.00/s);
  await expectBalancedBooks();
});
