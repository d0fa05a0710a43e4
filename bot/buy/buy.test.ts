import { expect, test, vi } from "vitest";
import { setChatBuying } from "#domain/messaging/telegram";
import { draftLifeMs } from "#internal/messaging/chat-orders/quote-draft";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";
import { levels } from "#values/levels";
import { formatCedis } from "#values/money";

async function openAgentChat(cedis = 100) {
  const bot = await openBot();
  const agent = await bot.person("Agent", { cedis });
  const orders = () => bot.sql("select network, offer, receiver, price_pesewas from orders order by id");
  return { ...bot, agent, orders, chat: await bot.chatOf(agent) };
}

const order = { network: "MTN", offer: "1GB", receiver: "0240000011", price_pesewas: 450 };

test.each(["0240000011 1gb", "mtn 1 024 000 0011", "/buy 1 GB +233 24 000 0011"])(
  "%s is put to the buyer, and bought only on Confirm",
  async (line) => {
    const { chat, orders, expectBalancedBooks } = await openAgentChat();
    const asked = await chat.send(line);
    for (const fact of ["024 000 0011", "MTN 1GB", formatCedis(450), formatCedis(9550)]) {
      expect(asked.text).toContain(fact);
    }
    expect(await orders()).toEqual([]);
    expect(await chat.tap("Confirm")).toMatchObject({ id: asked.id, labels: ["Receipt"] });
    expect(await orders()).toEqual([order]);
    await expectBalancedBooks();
  },
);

test("buttons lead to the same order, and offer the buyer's own recent receivers", async () => {
  const { chat, orders, buy, agent, person } = await openAgentChat();
  await buy(await person("Agent", { cedis: 10 }), { receiver: "0240000077" });
  for (const receiver of ["0240000011", "0240000012", "0240000011"]) await buy(agent, { receiver });
  await chat.send("/buy");
  await chat.tap("MTN");
  const asked = await chat.tap(/^1GB/);
  expect(asked.labels).toEqual(["024 000 0011", "024 000 0012", "‹ Back"]);
  expect((await chat.send("024 000")).text).toContain("10 digits");
  expect((await chat.send("020 000 0013")).text).toContain("usually on Telecel");
  await chat.tap("024 000 0011", asked);
  const draft = chat.messages.find(({ id }) => id === asked.id);
  expect(draft?.text).toContain("You already bought 1GB");
  await chat.tap("Confirm", draft);
  expect((await orders()).slice(4)).toEqual([order]);
});

test("the same update twice and four quick taps make one order", async () => {
  const { chat, orders, agent, balanceOf, expectBalancedBooks } = await openAgentChat();
  const from = { ...chat.from, is_bot: false };
  const message = {
    message_id: 900,
    date: 1,
    from,
    chat: { id: chat.id, type: "private" },
    text: "0240000011 1gb",
  };
  await chat.sendUpdate({ update_id: 5000, message });
  const asked = await chat.sendUpdate({ update_id: 5000, message });
  expect(chat.messages).toHaveLength(1);
  await Promise.all([1, 2, 3, 4].map(() => chat.tap("Confirm", asked)));
  await chat.tap("Cancel", asked);
  expect(chat.messages.map(({ text }) => text)).toEqual([expect.stringContaining("Paid")]);
  expect(await orders()).toEqual([order]);
  expect(await balanceOf(agent)).toBe(9550);
  await expectBalancedBooks();
});

test("a Cancel that lands between Confirm's read and its write wins", async () => {
  const { chat, orders, database, expectBalancedBooks } = await openAgentChat();
  const asked = await chat.send("0240000011 1gb");
  const { batch } = database.d1;
  const spy = vi.spyOn(database.d1, "batch").mockImplementation(async (statements) => {
    if (statements.some((statement) => Reflect.get(statement, "text").startsWith('insert into "orders"'))) {
      spy.mockRestore();
      await chat.tap("Cancel", asked);
    }
    return batch(statements);
  });
  expect((await chat.tap("Confirm", asked)).text).toContain("Cancelled");
  expect(await orders()).toEqual([]);
  await expectBalancedBooks();
});

test("a Confirm whose commit is not acknowledged buys once", async () => {
  const { chat, orders, database, expectBalancedBooks } = await openAgentChat();
  await chat.send("0240000011 1gb");
  database.failNext("after", /insert into "orders"/);
  expect((await chat.tap("Confirm")).text).toContain("Paid");
  expect(await orders()).toEqual([order]);
  await expectBalancedBooks();
});

test("a cancelled order cannot be confirmed", async () => {
  const { chat, orders } = await openAgentChat();
  const asked = await chat.send("0240000011 1gb");
  await chat.tap("Cancel");
  expect((await chat.tap("Confirm", asked)).text).toContain("Nothing was bought");
  expect(await orders()).toEqual([]);
});

test("an old Confirm asks again, however often it is tapped", async () => {
  const { chat, orders, clock } = await openAgentChat();
  const asked = await chat.send("0240000011 1gb");
  clock.now += draftLifeMs;
  await chat.tap("Confirm", asked);
  expect((await chat.tap("Confirm", asked)).text).toContain("out of date");
  expect(await orders()).toEqual([]);
  await chat.tap("Confirm");
  expect(await orders()).toEqual([order]);
});

test("a changed price asks again, and the first button never pays the new one", async () => {
  const { chat, orders, sql, expectBalancedBooks } = await openAgentChat();
  const asked = await chat.send("0240000011 1gb");
  await sql("update packages set price_agent_pesewas = 480 where offer = '1GB'");
  expect((await chat.tap("Confirm", asked)).text).toContain(`The price is now ${formatCedis(480)}`);
  await chat.tap("Confirm", asked);
  expect(await orders()).toEqual([]);
  await chat.tap(`Confirm ${formatCedis(480)}`);
  expect(await orders()).toEqual([{ ...order, price_pesewas: 480 }]);
  await expectBalancedBooks();
});

test("someone else's button, invented data and a banned user change nothing", async () => {
  const { chat, chatOf, person, orders, sql, agent } = await openAgentChat();
  const asked = await chat.send("0240000011 1gb");
  const before = await sql("select * from chat_drafts");
  const data = asked.buttons.map((button) => button.callback_data ?? "");
  const [other, stranger] = [await chatOf(await person("Agent", { cedis: 100 })), await chatOf(null)];
  for (const intruder of [other, stranger]) {
    await intruder.send("/prices");
    for (const one of [...data, data[0].replace("confirm", "card")]) await intruder.tapData(one);
  }
  const invented = [
    `buy:confirm:${"0".repeat(24)}:1`,
    "buy:confirm:",
    "buy:package:x:0240000011",
    "topup:paid:A2B:50",
  ];
  for (const one of invented) await chat.tapData(one);
  await sql("update users set status = 'Banned' where id = ?", agent.id);
  await chat.tap("Confirm", asked);
  expect(await sql("select * from chat_drafts")).toEqual(before);
  expect([...(await orders()), ...(await sql("select * from top_ups"))]).toEqual([]);
});

test.each(levels)("the bot, the web and the API charge a %s the same", async (level) => {
  const { person, chatOf, buy, sql, expectBalancedBooks } = await openBot();
  const buyer = await person(level, { cedis: 100 });
  const chat = await chatOf(buyer);
  await chat.send("0240000011 1gb");
  await chat.tap("Confirm");
  await buy(buyer);
  await buyer.api.post("/order/create", { network: "MTN", offer: "1GB", receiver: "0240000012" });
  const price = { Customer: 500, Agent: 450, SuperAgent: 420, Admin: 500 }[level];
  const charges = await sql("select amount_pesewas as price from transfers where kind = 'purchase'");
  expect(charges).toEqual([{ price }, { price }, { price }]);
  expect((await chat.send("/prices mtn")).text).toContain(`\n1GB · ${formatCedis(price)}`);
  await expectBalancedBooks();
});

test("an edited message and an AFA request draft nothing", async () => {
  const { chat, sql } = await openAgentChat();
  const edited_message = {
    message_id: 1,
    date: 1,
    from: chat.from,
    chat: { id: chat.id, type: "private" },
    text: "0240000011 1gb",
  };
  expect((await chat.sendUpdate({ edited_message })).text).toContain("Editing a message changes nothing");
  expect((await chat.send("afa 0240000011")).buttons[0].url).toMatch(/\/home\/buy\/afa$/);
  expect((await chat.send(`<b>& 1${"&".repeat(2000)}`)).text).toContain("/buy");
  expect(await sql("select id from chat_drafts")).toEqual([]);
});

test("the switch stops buying, a waiting Confirm included, and leaves the rest", async () => {
  const { chat, shop, admin, agent, orders } = await openAgentChat();
  const asked = await chat.send("0240000011 1gb");
  expect(await setChatBuying(shop, agent, false)).toMatchObject({ code: "forbidden" });
  succeeded(await setChatBuying(shop, admin, false));
  await chat.tap("Confirm", asked);
  await chat.send("/buy");
  await chat.send("0240000011 1gb");
  expect(chat.messages.slice(1).map(({ labels }) => labels)).toEqual(Array(3).fill(["Buy on the website"]));
  expect(await orders()).toEqual([]);
  expect((await chat.send("/balance")).text).toContain(formatCedis(10_000));
  succeeded(await setChatBuying(shop, admin, true));
  await chat.tap("Confirm", asked);
  expect(await orders()).toEqual([order]);
});
