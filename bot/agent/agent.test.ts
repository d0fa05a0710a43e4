import { expect, test, vi } from "vitest";
import { finishDigest, nextDigest } from "#domain/messaging/sales-digests";
import { startChatWait } from "#domain/messaging/telegram";
import { moveToWallet } from "#domain/money/earnings";
import { paymentPort } from "#domain/selling/checkout";
import { moveOrder, refundOrder } from "#domain/selling/orders";
import { openBot } from "#tests/open-bot";
import { giveEarnings, sellInStore } from "#tests/open-earnings";
import { openStore } from "#tests/open-store";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";
import { outgoing } from "../send";

async function openAgentChat() {
  const opened = await openBot();
  const agent = await opened.person("Agent", { cedis: 100 });
  const chat = await opened.chatOf(agent);
  return {
    ...opened,
    agent,
    chat,
    sell: (count = 1) => sellInStore(opened, agent, 1.5, count),
    tell: () => opened.runJobs(["telegram"]),
    headings: () => chat.messages.map(({ text }) => text.split("\n")[0]),
  };
}
const plain = ({ text }) => text.replaceAll("\u00a0", " ");

test("a sale is told at once, and a hundred more in that minute share one message", async () => {
  const { chat, clock, sell, tell, headings, sql } = await openAgentChat();
  await sell();
  await tell();
  expect(plain(chat.last())).toContain("MTN 1GB for 024 000 0099 · GH₵ 6.00\nYou earn GH₵ 1.50");
  for (let step = 0; step < 6; step++) {
    if (step < 5) await sell(20);
    clock.now += minuteMs / 6;
    await tell();
  }
  expect(headings()).toEqual(["New sale in your store", "100 new sales in your store"]);
  expect(plain(chat.last())).toContain("Today: 101 sales for GH₵ 606.00, commission GH₵ 151.50.");
  clock.now += minuteMs;
  await tell();
  expect(
    await sql("select 1 from jobs where kind = 'chat_store_sales' union all select 1 from untold_sales"),
  ).toEqual([]);
});

test("two runs that overlap tell each sale once", async () => {
  const { shop, agent, chat, sell, tell, headings } = await openAgentChat();
  await sell();
  const first = await nextDigest(shop, agent.id);
  await sell();
  const second = await nextDigest(shop, agent.id);
  await finishDigest(shop, first, outgoing(chat.id, "The first"));
  await finishDigest(shop, second, outgoing(chat.id, "Both"));
  await tell();
  expect(headings().sort()).toEqual(["New sale in your store", "The first"]);
});

test("a sale is told once Telegram's wait for the chat is over, and not before", async () => {
  const { shop, chat, clock, sell, tell, headings } = await openAgentChat();
  await startChatWait(shop, chat.id, 30_000);
  await sell();
  await tell();
  expect(headings()).toEqual([]);
  clock.now += minuteMs;
  await tell();
  expect(headings()).toEqual(["New sale in your store"]);
});

test("a sale that is rejected before its message is not told", async () => {
  const { shop, admin, sell, tell, headings } = await openAgentChat();
  const [reference] = await sell();
  succeeded(await moveOrder(shop, admin, reference, { status: "rejected" }));
  await tell();
  expect(headings()).toEqual([]);
});

test("sales made while her messages are off, or before she links, are never told", async () => {
  const opened = await openAgentChat();
  const { shop, agent, chat, sell, tell, headings } = opened;
  await openStore(shop, agent);
  await chat.send("/store");
  await chat.tap("Turn sale messages off", chat.messages[0]);
  await sell(2);
  await chat.tap("Turn sale messages on", chat.messages[0]);
  await sell();
  const other = await opened.person("Agent");
  await sellInStore(opened, other, 1);
  const late = await opened.chatOf(other);
  await tell();
  expect(headings().filter((line) => /sale/.test(line))).toEqual(["New sale in your store"]);
  expect(late.messages).toEqual([]);
});

test("/store says how to open one, and then gives a list with her selling prices and not her costs", async () => {
  const { shop, agent, chat } = await openAgentChat();
  expect((await chat.send("/store")).labels).toEqual(["Open your store"]);
  const { url } = await openStore(shop, agent, { name: "Ama <b> & Co" });
  const list = plain(await chat.send("/store"));
  expect(chat.messages[1].text).toContain(`Ama <b> & Co\n${url}\nIt is open.`);
  expect(list).toContain("1GB: GH₵ 6.00");
  expect(list).not.toContain("4.50");
  expect((await chat.send("/prices")).text).toMatch(/keep it to yourself.*\/store/);
});

test("/earnings and /today give her own figures, with a pasted list's names and profit", async () => {
  const opened = await openAgentChat();
  const { agent, chat, sell, sql } = opened;
  await giveEarnings(opened, agent, 2);
  await sell();
  expect(plain(await chat.send("/earnings"))).toContain("Available: GH₵ 2.00\nPending: GH₵ 1.50");

  expect(
    (await chat.sendFile("list.csv", "Name,Phone,GB\n<i>Kofi,0240000011,1\n,0240000012,1")).text,
  ).toContain("1GB · <i>Kofi");
  await chat.tap("Confirm");
  expect((await chat.send("0240000013 - 1gb (Auntie Esi)")).text).toContain("Customer: Auntie Esi");
  await chat.tap("Confirm");
  const named = await sql("select customer_name as name from orders where store_id is null order by id");
  expect(named.map(({ name }) => name)).toEqual(["<i>Kofi", null, "Auntie Esi"]);
  expect(plain(await chat.send("/today"))).toContain(
    "In your store: 2 sales for GH₵ 12.50, commission GH₵ 3.50\nFrom your wallet: 3 sales for GH₵ 15.00, profit GH₵ 1.50",
  );
});

test("/store does not call a store open while the shop cannot take payments", async () => {
  const { shop, agent, chat } = await openAgentChat();
  await openStore(shop, agent);
  const disconnected = vi.spyOn(paymentPort, "of").mockReturnValue(undefined);
  await chat.send("/store").finally(() => disconnected.mockRestore());
  expect(chat.messages[0].text).toContain("your link will not take orders");
});

test("take-backs that leave her in debt are told in one message, and one that her earnings cover is not", async () => {
  const opened = await openAgentChat();
  const { shop, admin, agent, chat, pass, expectBalancedBooks } = opened;
  const sales = [];
  for (const cedis of [1, 2, 3]) sales.push(await giveEarnings(opened, agent, cedis));
  succeeded(await moveToWallet(shop, agent, { amount: 5 }));
  async function toldAfterRefunding(references: string[]): Promise<string[]> {
    for (const reference of references)
      succeeded(await refundOrder(shop, admin, reference, { reason: "Lost" }));
    await pass(minuteMs, 3);
    return chat.messages.map(plain).filter((text) => text.includes("taken back"));
  }
  expect(await toldAfterRefunding(sales.slice(0, 1))).toEqual([]);
  expect(await toldAfterRefunding(sales.slice(1))).toEqual([
    expect.stringContaining("owe the shop GH₵ 5.00"),
  ]);
  await expectBalancedBooks();
});

test("only an agent's help lists her commands, and anyone else is told whom they are for", async () => {
  const { chat, chatOf, person, admin } = await openAgentChat();
  const [customer, owner, stranger] = [await chatOf(await person()), await chatOf(admin), await chatOf(null)];
  expect((await chat.send("/help")).text).toMatch(/\/store.*\n\/earnings.*\n\/today/);
  for (const other of [customer, owner]) expect((await other.send("/help")).text).not.toContain("/earnings");
  for (const command of ["/store", "/earnings", "/today"]) {
    expect((await customer.send(command)).text).toContain("This is for agents");
    expect((await stranger.send(command)).text).toContain("To link your account");
  }
  expect((await owner.send("/today")).text).toContain("Waiting now");
});
