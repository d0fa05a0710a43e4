import { expect, test, vi } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";
import { slowNumberCheck } from "#tests/slow-number-check";
import { minuteMs } from "#values/dates";
import { apiOf } from "../send";

async function openChat(unlisted: string[], cedis = 10_000) {
  const bot = await openBot();
  succeeded(await setRoute(bot.shop, bot.admin, "MTN", ["datamart"]));
  for (const number of unlisted) bot.sandbox.datamart.unlisted.add(number);
  return { ...bot, chat: await bot.chatOf(await bot.person("Agent", { cedis })) };
}

test("an order for a new number is warned of, also when it is checked again", async () => {
  const { chat } = await openChat(["0241234567"], 0);
  const warning = "⚠️ 024 123 4567 is new to MTN's bundle list, so delivery can take up to 3 days.";

  expect((await chat.send("0241234567 1gb")).text).toContain(warning);
  expect((await chat.tap("Check again")).text).toContain(warning);
  expect((await chat.send("0240000011 1gb")).text).not.toContain("new to MTN");
});

test("a hundred new numbers are counted and marked in one message, and can be bought", async () => {
  const numbers = Array.from({ length: 101 }, (_, place) => `0${540_000_001 + place}`);
  const { chat, sql } = await openChat(numbers.slice(1));

  const { text } = await chat.send(numbers.map((number) => `${number} 1gb`).join("\n"));

  expect(text).toContain("1. 054 000 0001 · MTN 1GB\n2. 054 000 0002 · MTN 1GB · new\n");
  expect(text).toContain("100 numbers here are new to MTN's bundle list");
  expect(text).toMatch(/New numbers not shown above: lines 41, 42, .*, 52 and 49 more\./);
  await chat.tap("Confirm");
  expect(await sql("select id from orders")).toHaveLength(101);
});

test("a new number is never promised the usual time, before payment or after", async () => {
  const { chat, runJobs, pass } = await openChat(["0241234567"]);
  for (const number of ["0240000011", "0240000012", "0240000013"]) {
    await chat.send(`${number} 1gb`);
    await chat.tap("Confirm");
    await runJobs();
    await pass(30_000);
  }
  expect((await chat.send("0240000014 1gb")).text).toContain("usually take");

  const asked = await chat.send("0241234567 1gb");
  const paid = await chat.tap("Confirm");
  await runJobs();
  const sent = chat.last();
  const status = await chat.send(`/status ${sent.buttons[0].url.split("/").at(-1)}`);

  for (const { text } of [asked, paid, sent, status]) {
    expect(text).toContain("024 123 4567 is new to MTN's bundle list");
    expect(text).not.toContain("usually take");
  }
  expect(status.text).toContain("up to 3 days. You do not need to buy again.");
});

/** A draft that was shown before the supplier had said whether its number is new. */
async function openUnchecked() {
  const opened = await openChat(["0241234567"]);
  const { answer } = slowNumberCheck(opened.shop);
  const asked = await opened.chat.send("0241234567 1gb");
  expect(asked.text).not.toContain("new to MTN");
  return { ...opened, asked, answer: (isListed = false) => answer({ "0241234567": isListed }) };
}

test("a late answer is added to the draft's message, whose Confirm still buys", async () => {
  const { chat, asked, answer, pass, sql } = await openUnchecked();
  await pass(2000, 2);
  expect(chat.messages).toEqual([asked]);
  await answer();
  await pass(1000);
  expect(chat.messages).toMatchObject([
    { id: asked.id, buttons: asked.buttons, text: expect.stringContaining("024 123 4567 is new to MTN") },
  ]);
  await chat.tap("Confirm", asked);
  expect(await sql("select id from orders")).toHaveLength(1);
});

test("a late answer that the number is listed changes nothing, and ends the job", async () => {
  const { shop, answer, pass, sql } = await openUnchecked();
  const edit = vi.spyOn(apiOf(shop), "editMessageText");
  await answer(true);
  await pass(1000);
  expect(edit).not.toHaveBeenCalled();
  expect(await sql("select id from jobs where kind = 'chat_late_numbers'")).toEqual([]);
});

test("a buyer who pays before the answer reads it in the order's message", async () => {
  const { chat, answer, pass } = await openUnchecked();
  await chat.tap("Confirm");
  await pass(3000, 3);
  expect(chat.last().text).not.toContain("new to MTN");
  await answer();
  await pass(2000, 2);
  expect(chat.last().text).toContain("up to 3 days. You do not need to buy again.");
});

test("a late answer keeps the reason why the buyer was asked again", async () => {
  const { shop, chat, clock, pass } = await openChat(["0241234567"]);
  await chat.send("0241234567 1gb");
  clock.now += 11 * minuteMs;
  const { answer } = slowNumberCheck(shop);
  await chat.tap("Confirm");
  await answer({ "0241234567": false });
  await pass(1000);
  expect(chat.last().text).toMatch(/^That button was out of date, so nothing was bought.*is new to MTN/s);
});

test.each([
  ["confirm:$1:1", "You do not need to buy again.", []],
  ["cancel:$1", "Cancelled. Nothing was bought.", []],
  ["check:$1", "is new to MTN", [expect.stringMatching(/^buy:confirm:.*:2$/), expect.any(String)]],
])("a tap on %s that is overtaken by the late edit has the last word", async (action, words, taps) => {
  const { shop, chat, asked, answer, pass } = await openUnchecked();
  const api = apiOf(shop);
  const edit = vi.spyOn(api, "editMessageText").mockImplementationOnce(async (...late) => {
    await chat.tapData(asked.buttons[0].callback_data.replace(/confirm:(\w+):1/, action));
    // Whatever the tap set going has ended before the late edit arrives.
    await pass(10_000, 10);
    return api.editMessageText(...late);
  });
  await answer();
  await pass(3000, 3);
  expect(edit).toHaveBeenCalled();
  expect(chat.last().text).toContain(words);
  expect(chat.last().buttons.flatMap((button) => button.callback_data ?? [])).toEqual(taps);
});
