import { expect, test } from "vitest";
import { completeBatch, remedyFailures, takeBatch } from "#domain/fulfilment/batches";
import { draftOrder } from "#domain/messaging/chat-orders";
import { openBot } from "#tests/open-bot";
import { oneGb } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { formatCedis } from "#values/money";

async function openAgentChat(cedis: number) {
  const bot = await openBot();
  const agent = await bot.person("Agent", { cedis });
  const chat = await bot.chatOf(agent);
  async function move(id: number, ...statuses: string[]): Promise<void> {
    for (const status of statuses) {
      const moved = await bot.admin.api.put(`/order/update-status/${id}`, {
        status,
        reason: "No <such> line",
      });
      expect(moved.status).toBe(200);
    }
    await settle();
  }
  /** Lets the edit come, and then the message that tells of the end. */
  async function settle(): Promise<void> {
    for (let second = 0; second < 2; second++) {
      bot.clock.now += 1000;
      await bot.runJobs(["paystack", "telegram"]);
    }
  }
  return { ...bot, agent, chat, move, settle, texts: () => chat.messages.map(({ text }) => text) };
}

const saying = (text: string): unknown => expect.stringContaining(text);

test("the message follows its order, and one new message tells of the delivery", async () => {
  const { chat, move, texts, buy, agent } = await openAgentChat(100);
  await chat.send("0240000011 1gb");
  await chat.tap("Confirm");
  await move(1, "processing");
  expect(texts()).toEqual([saying("Being sent")]);
  await move(1, "completed");
  await move((await buy(agent)).id, "processing", "completed");
  expect(texts()).toEqual([saying("Delivered"), saying("Delivered")]);
});

test("a rejection is told with its reason and the refund", async () => {
  const { chat, move, texts, expectBalancedBooks } = await openAgentChat(100);
  await chat.send("0240000011 1gb");
  await chat.tap("Confirm");
  await move(1, "rejected");
  expect(texts()).toEqual([saying("No <such> line"), saying(`Balance: ${formatCedis(10_000)}`)]);
  await expectBalancedBooks();
});

test("a refund that went to a debt says why the wallet is empty", async () => {
  const { admin, agent, chat, move } = await openAgentChat(100);
  await chat.send("0240000011 1gb");
  await chat.tap("Confirm");
  await admin.api.put("/user/balance", { chosenId: agent.id, amount: -110, allowDebt: true });
  await move(1, "rejected");
  expect(chat.last().text).toMatch(/Balance: GH₵\s0\.00\nYou owe the shop GH₵\s10\.00/);
});

test("a lot gets one message, when its last order ends", async () => {
  const { shop, agent, chat, move, texts } = await openAgentChat(100);
  const { id } = succeeded(await draftOrder(shop, agent, [oneGb, { ...oneGb, receiver: "0240000012" }]));
  await chat.send("/balance");
  await chat.tapData(`buy:confirm:${id}:1`);
  await move(1, "processing", "completed");
  expect(texts()).toEqual([saying("Delivered: 1")]);
  await move(2, "rejected");
  expect(texts()).toEqual([saying("Rejected: 1"), saying("024 000 0012")]);
  expect(chat.last().buttons[0].url).toContain("/home/lots/");
});

test("a completed order that a batch is sending again is not called delivered until that batch ends", async () => {
  const { shop, admin, chat, move, texts, sql } = await openAgentChat(100);
  await chat.send("0240000011 1gb");
  await chat.tap("Confirm");
  const [{ reference }] = await sql("select reference from orders");
  const batch = succeeded(await takeBatch(shop, admin, { network: "MTN" })).reference;
  succeeded(await completeBatch(shop, admin, batch));
  await move(1);

  const remedy = { remedy: "redeliver", references: [reference] } as const;
  const { redeliveredIn } = succeeded(await remedyFailures(shop, admin, batch, remedy));
  await move(1);
  await chat.send("/orders");
  await chat.send(`/status ${reference}`);
  const again = saying("Being sent again");
  expect(texts()).toEqual([again, saying("Delivered"), again, again]);

  succeeded(await completeBatch(shop, admin, redeliveredIn));
  await move(1);
  expect(texts()).toEqual([saying("Delivered"), saying("Delivered"), again, again, saying("Delivered")]);
});

test("low funds offer a top-up, after which the same draft can be bought", async () => {
  const { chat, fund, agent, balanceOf } = await openAgentChat(1);
  const asked = await chat.send("0240000011 1gb");
  expect(asked.text).toContain(`${formatCedis(350)} short`);
  expect(asked.labels).toEqual([saying(formatCedis(464)), "Top up", "Check again", "Cancel"]);
  await fund(agent, 50);
  await chat.tap("Check again");
  await chat.tap("Confirm");
  expect(await balanceOf(agent)).toBe(4650);
});

test("a card link takes the place of Confirm, and its order is followed too", async () => {
  const { chat, fund, agent, sandbox, sql, move, texts, settle, expectBalancedBooks } =
    await openAgentChat(0);
  const asked = await chat.send("0240000011 1gb");
  const [link] = (await chat.tap("by card")).buttons;
  await fund(agent, 50);
  await chat.tapData(asked.buttons[0].callback_data?.replace("card", "confirm") ?? "");
  expect(chat.last().buttons).toEqual([link]);
  expect(await sql("select id from orders")).toEqual([]);
  const [{ reference }] = await sql("select reference from payments");
  await sandbox.paystack.pay(String(reference));
  await settle();
  expect(texts()).toEqual([saying("Paid")]);
  await move(1, "processing", "completed");
  expect(texts()).toEqual([saying("Delivered"), saying("Delivered")]);
  await expectBalancedBooks();
});
