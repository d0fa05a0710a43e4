import { expect, test } from "vitest";
import { refundProblem, replyToProblem } from "#domain/selling/problems";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";

test("a problem goes from the buyer's chat to the admin's, and each answer comes back", async () => {
  const { shop, admin, person, buy, chatOf, pass, expectBalancedBooks } = await openBot();
  const buyer = await person("Customer", { cedis: 5 });
  const { reference } = await buy(buyer);
  await pass(60_000);
  const [chat, desk] = [await chatOf(buyer), await chatOf(admin)];
  await chat.send("/problem");
  await chat.tap("MTN 1GB");
  expect((await chat.send("<b>Nothing</b> for 0240000099 1GB")).text).toContain("Sent to the shop");
  await pass(60_000);
  expect(desk.last().text).toMatch(/^Problem with an order.*<b>Nothing<\/b>/s);

  succeeded(await replyToProblem(shop, admin, reference, "Dial *124#"));
  await pass(60_000);
  expect(chat.last().text).toContain("Dial *124#");
  await chat.tap("Write back");
  await chat.send("Still nothing");
  succeeded(await refundProblem(shop, admin, reference, { reason: "Sorry" }));
  await pass(60_000);
  expect(chat.last().text).toMatch(/Sorry.*5\.00 is back in your wallet/s);
  expect(desk.messages).toHaveLength(1);
  expect(desk.last().text).toMatch(/Still nothing.*Refunded by admin1/s);
  await expectBalancedBooks();
});

test("a tap reports a wrong number, says what is true of it, and shows the admin the cause", async () => {
  const { admin, person, buy, chatOf, pass } = await openBot();
  const buyer = await person("Customer", { cedis: 5 });
  await buy(buyer);
  await pass(60_000);
  const [chat, desk] = [await chatOf(buyer), await chatOf(admin)];
  await chat.send("/problem");
  await chat.tap("MTN 1GB");
  await chat.tap("I gave the wrong number");
  expect(chat.last().text).toContain("A delivered bundle cannot be taken back");
  await chat.tap("Add a message");
  await chat.send("It should end in 98");
  await pass(60_000);
  expect(desk.last().text).toMatch(/Cause: I gave the wrong number.*end in 98/s);
});
