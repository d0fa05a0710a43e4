import { expect, test } from "vitest";
import { openBot, type TestChat } from "#tests/open-bot";

async function openAgentChat(cedis = 100) {
  const bot = await openBot();
  const agent = await bot.person("Agent", { cedis });
  const [chat, desk] = [await bot.chatOf(agent), await bot.chatOf(bot.admin)];
  const count = async (table: string) => (await bot.sql(`select 1 from ${table}`)).length;
  return { ...bot, agent, chat, desk, count };
}

/** A step that starts with > is a tap. */
async function play(chat: TestChat, steps: string[]): Promise<void> {
  for (const step of steps) await (step.startsWith(">") ? chat.tap(step.slice(1)) : chat.send(step));
}

test.each([
  ["/status"],
  ["/status A2BCDEFGHJ"],
  ["/support"],
  ["/paysupport"],
  ["/problem"],
  ["/problem", ">MTN"],
  ["/topup"],
  ["/topup 60"],
  ["/buy"],
  ["/buy", ">Telecel"],
  ["/buy", ">Telecel", ">5GB"],
  ["0200000012"],
])("a typed order, a list and a file are each an order after %s %s %s", async (...steps) => {
  const { chat, agent, buy, count } = await openAgentChat();
  await buy(agent);
  await play(chat, steps);
  expect((await chat.send("pls send 2gb to 024 000 0011")).text).toMatch(
    /this order.*024 000 0011.*MTN 2GB/s,
  );
  await play(chat, steps);
  expect((await chat.send("MTN\n0240000011 1\n0240000012 2")).text).toContain("Check these 2 bundles");
  await play(chat, steps);
  expect((await chat.sendFile("a.csv", "0240000011,1\n0240000012,2")).text).toContain(
    "Check these 2 bundles",
  );
  for (const table of ["support_messages", "problems", "conversations"]) expect(await count(table)).toBe(0);
});

test("until the shop replies, words around an order make it a message; then it is an order, but a complaint never is", async () => {
  const { chat, desk, pass, count } = await openAgentChat();
  await chat.send("/support");
  expect((await chat.send("How much is 5gb for 0240000011?")).text).toMatch(/^Sent.*nothing was bought/s);
  await pass(2000, 2);
  await play(desk, [">Reply", "GHS 22"]);
  await pass(2000, 2);
  const answer = chat.last();
  expect(answer.text).toContain("Reply from the shop");

  expect((await chat.send("Morning boss\nKofi 0240000011 5gb")).text).toContain("Check this order");
  expect(chat.messages.at(-2)?.text).toContain("did not pass it on");
  expect(await count("support_messages")).toBe(1);

  await chat.reply(answer, "0240000011 5gb");
  expect((await chat.send("0240000011 5gb not received")).text).toContain("Sent to the shop");
  expect(await count("support_messages")).toBe(3);
});

test("someone who cannot buy has even a bare order passed to the shop", async () => {
  const { chatOf } = await openAgentChat();
  const stranger = await chatOf(null);
  await stranger.send("/support");
  expect((await stranger.send("0240000011 5gb")).text).toContain("Sent to the shop");
});

test.each([
  ["MTN 5GB", ["0240000011", "5gb"]],
  ["MTN 5GB", ["0240000011", "5"]],
  ["Telecel 5GB", ["0240000011", "telecel 5 GB"]],
  ["MTN 5GB", ["/buy", ">MTN", "5gb", "0240000011"]],
  ["MTN 5GB", ["/buy", "mtn", "5000mb", "0240000011"]],
  ["Telecel 5GB", ["/buy", "vodafone 5gb", "0240000011"]],
  ["Telecel 5GB", ["/buy", ">Telecel", "0240000011", "5gb"]],
  ["Telecel 5GB", ["/buy", ">MTN", ">1GB", ">Back", ">Back", "telecel", "5gb", "0240000011"]],
])("typed answers lead to %s: %j", async (bundle, steps) => {
  const { chat } = await openAgentChat();
  await play(chat, steps);
  expect(chat.last().text).toContain(`Receiver: 024 000 0011\nBundle: ${bundle}`);
});

test.each([
  ["77gb", "no bundle of that size"],
  ["2 x 5gb", "on a line of its own"],
  ["5gb or 2gb", "not clear"],
  ["hello", "no size in that"],
])("%s chooses no bundle, and the question stays", async (typed, why) => {
  const { chat, count } = await openAgentChat();
  await chat.send("0240000011");
  expect((await chat.send(typed)).text).toMatch(new RegExp(`${why}.*Which MTN bundle for 024 000 0011`, "s"));
  expect(await count("chat_drafts")).toBe(0);
  expect((await chat.send("1gb")).text).toContain("Bundle: MTN 1GB");
});

test("/cancel ends every Confirm and Go on of this buyer, and nothing that was paid or is another's", async () => {
  const { chat, chatOf, person, count, expectBalancedBooks } = await openAgentChat();
  const other = await chatOf(await person("Agent", { cedis: 10 }));
  await other.send("0240000011 1gb");
  await play(chat, ["0240000010 1gb", ">Confirm"]);
  const one = await chat.send("0240000011 1gb");
  const list = await chat.send("024 5gb\n0240000012 1gb\n0240000013 1gb");

  expect((await chat.send("/cancel")).text).toContain("Cancelled the 2 orders");
  for (const { id } of [one, list]) {
    expect(chat.messages.find((message) => message.id === id)).toMatchObject({
      text: expect.stringContaining("Nothing was bought"),
      labels: [],
    });
  }
  await chat.tap("Confirm", one);
  await chat.tap("Go on", list);
  expect(await count("orders")).toBe(1);
  expect((await chat.send("/cancel")).text).toContain("nothing to stop");
  await other.tap("Confirm");
  expect(await count("orders")).toBe(2);
  await expectBalancedBooks();
});

test("/cancel says that a payment link still works", async () => {
  const { chat } = await openAgentChat(0);
  await play(chat, ["0240000011 1gb", ">by card"]);
  expect((await chat.send("/cancel")).text).toContain("payment link that you took still works");
});
