import { expect, test } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";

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
