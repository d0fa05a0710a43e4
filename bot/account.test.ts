import { expect, test } from "vitest";
import { decideTopUp } from "#domain/money/top-ups";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";
import { formatCedis } from "#values/money";

test("someone who is not linked gets a Customer's prices", async () => {
  const chat = await (await openBot()).chatOf(null);
  expect((await chat.send("/prices")).text).toContain(`\n1GB · ${formatCedis(500)}`);
});

test("orders are paged and found by reference or receiver, and only by their buyer", async () => {
  const { person, chatOf, buy } = await openBot();
  const agent = await person("Agent", { cedis: 100 });
  const { reference } = await buy(agent, { receiver: "0240000011" });
  for (let count = 0; count < 5; count++) await buy(agent);
  const [chat, other] = [await chatOf(agent), await chatOf(await person())];
  expect((await chat.send("/orders")).text).not.toContain(reference);
  expect((await chat.tap("Older")).text).toContain(reference);
  await chat.send("/status");
  expect((await chat.send("+233 24 000 0011")).text).toContain(reference);
  expect((await chat.send(`/status ${reference.toLowerCase()}`)).text).toContain("024 000 0011");
  expect((await other.send(`/status ${reference}`)).text).toContain("no such order");
  expect((await other.send("/status 0240000011")).text).toContain("no orders");
});

test("a top-up is requested once, and its user is told how it was decided", async () => {
  const { shop, admin, person, chatOf, sql, runJobs, expectBalancedBooks } = await openBot();
  const chat = await chatOf(await person());
  await chat.send("/topup");
  expect((await chat.send("20")).text).toContain("at least 50");
  const notice = await chat.send("GHS 70.50");
  await chat.send("51234567890");
  await Promise.all([chat.tap("I have paid", notice), chat.tap("I have paid", notice)]);
  const requests = await sql("select reference, amount_pesewas, transaction_id from top_ups");
  expect(requests).toMatchObject([{ amount_pesewas: 7050, transaction_id: "51234567890" }]);
  const reference = String(requests[0].reference);
  expect(notice.text).toContain(reference);
  succeeded(await decideTopUp(shop, admin, reference, { status: "approved" }));
  await runJobs(["telegram"]);
  expect(chat.last().text).toMatch(/was approved.*\nBalance: GH₵\s70\.50/);
  await expectBalancedBooks();
});
