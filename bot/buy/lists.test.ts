import { expect, test } from "vitest";
import { openBot } from "#tests/open-bot";
import { hidden, workbookOf } from "#tests/workbooks";
import { minuteMs } from "#values/dates";
import { formatCedis } from "#values/money";

async function openAgentChat() {
  const bot = await openBot();
  const chat = await bot.chatOf(await bot.person("Agent", { cedis: 10_000 }));
  return { ...bot, chat, orders: () => bot.sql("select network, receiver from orders order by id") };
}

test("a many-line message gets one preview and one Confirm, and warns when it comes again", async () => {
  const { chat, orders, expectBalancedBooks } = await openAgentChat();
  const list = "Morning\n0240000011 1gb\n0200000012 5";

  const asked = await chat.send(list);
  expect(asked.text).toContain("2. 024 000 0011 · MTN 1GB\n3. 020 000 0012 · Telecel 5GB");
  await Promise.all([1, 2].map(() => chat.tap(`Confirm ${formatCedis(2520)}`, asked)));

  expect(await orders()).toHaveLength(2);
  expect((await chat.send(list)).text).toContain("You already bought this whole list");
  await expectBalancedBooks();
});

test("lines with problems are named, and left out only when the buyer says so", async () => {
  const { chat, orders } = await openAgentChat();

  const offered = await chat.send("0240000011 1gb\n<b>& 024000001 5\n0240000013 2");

  expect(chat.messages[0].text).toContain("10 digits, and this one has 9.\nLine 2: <b>& 024000001 5");
  expect(offered.labels).toEqual(["Go on with the other 2"]);
  await chat.tap("Go on");
  await chat.tap("Confirm");
  expect(await orders()).toMatchObject([{ receiver: "0240000011" }, { receiver: "0240000013" }]);
  expect((await chat.send("024000001 5")).text).toContain("10 digits");
});

test("a list with a line that went off sale names it, and is not bought", async () => {
  const { chat, orders, sql } = await openAgentChat();
  const offered = await chat.send("0240000011 1gb\n0200000012 5\n024 5gb");
  await sql("update products set status = 'out of stock' where network = 'Telecel'");

  expect((await chat.tap("Go on", offered)).text).toMatch(/^Line 2: .*out of stock/);
  expect(await orders()).toEqual([]);
});

test("a file of 2,000 rows, each with a warning, is put in one message and bought whole", async () => {
  const { chat, orders, expectBalancedBooks } = await openAgentChat();
  const rows = Array.from({ length: 2000 }, (_, n) => `${200000000 + n},1`);

  expect((await chat.sendFile("monday.csv", `Phone,GB\n${rows.join("\n")}`, "for MTN")).text).toMatch(
    /2000 × MTN 1GB.*Line 2, 020 000 0000: Numbers that start with 020/s,
  );
  await chat.tap("Confirm");

  expect(await orders()).toHaveLength(2000);
  expect((await chat.sendFile("big.csv", "x".repeat(1024 * 1024 + 1))).text).toContain("at most 1 MB");
  expect((await chat.sendFile("empty.csv", "Phone,GB\n")).text).toContain("no order in that file");
  await expectBalancedBooks();
});

test("a line keeps its number after Go on, in the list, its warnings and a later refusal", async () => {
  const { chat, orders, sql } = await openAgentChat();
  await chat.send("024 5gb\n0240000011 1gb\n0200000012 5\n0240000011 1gb");
  const asked = await chat.tap("Go on with the other 3");
  expect(asked.text).toMatch(/\n2\. 024 000 0011.*\n3\. 020 000 0012.*\n4\. 024 000 0011/);
  expect(asked.text).toContain("Line 4, 024 000 0011: This repeats line 2.");

  await sql("update products set status = 'out of stock' where network = 'Telecel'");
  expect((await chat.tap("Confirm")).text).toBe("Line 3: Telecel is out of stock.");
  expect(await orders()).toEqual([]);
});

test("a list that 0.1.0 drafted, with no line numbers, is counted from 1 and bought", async () => {
  const { chat, orders, sql } = await openAgentChat();
  await chat.send("024 5gb\n0240000011 1gb\n0240000012 1gb");
  await sql("update chat_drafts set lines = json_remove(lines, '$[0].line', '$[1].line')");
  expect((await chat.tap("Go on")).text).toMatch(/\n1\. 024 000 0011.*\n2\. 024 000 0012/);
  await chat.tap("Confirm");
  expect(await orders()).toHaveLength(2);
});

test("rows that are not bought are quoted in full under their reason, and named again on the Confirm", async () => {
  const { chat } = await openAgentChat();
  const doubtful = (index: number) => `0${241_000_000 + index} 5gb cancel`;
  const long = `Kofi ${"very ".repeat(18)}sorry 024000001 5gb`;
  const rows = [...Array.from({ length: 200 }, (_, index) => doubtful(index)), long, "0240000011 1gb"];
  await chat.sendFile("orders.txt", rows.join("\n"));

  const told = chat.messages.map(({ text }) => text).join("\n");
  for (const [index, row] of rows.slice(0, -1).entries()) expect(told).toContain(`Line ${index + 1}: ${row}`);
  expect(told.match(/cancelled|10 digits/g)).toHaveLength(2);
  expect((await chat.tap("Go on")).text).toContain("Left out: the 201 lines named above.");
});

test("rows that do not fit in three messages are named by their lines, under their reason", async () => {
  const { chat } = await openAgentChat();
  const bad = (count: number) => Array(count).fill(`024000001 5gb ${"x".repeat(80)}`);
  await chat.sendFile("orders.txt", [...bad(1500), "0240000011 1gb", ...bad(1), "0240000012 7gb"].join("\n"));
  const told = chat.messages.map(({ text }) => text).join("\n");
  expect(chat.messages.length).toBeLessThanOrEqual(4);
  expect(told).toMatch(/more, at lines \d+–1500, 1502\.\s+MTN has no 7GB offer on sale.\nLine 1503/);
});

test("what a file left out stands above its Confirm, also once it is priced afresh, and when nothing else was found", async () => {
  const { chat, clock } = await openAgentChat();
  const attach = (...rows) => chat.sendFile("monday.xlsx", workbookOf([{ rows }]));
  const unseen = hidden("0240000012", "2GB");
  expect((await attach(["0240000011", "1GB"], unseen)).text).toMatch(/Check this order.*1 hidden row/s);
  clock.now += 11 * minuteMs;
  expect((await chat.tap("Confirm")).text).toMatch(/out of date.*1 hidden row/s);
  expect((await attach(unseen)).text).toMatch(/no order in that file.*1 hidden row/s);
});

test("a file that is too large is not fetched, even when its message states no size", async () => {
  const { chat, sandbox, calls } = await openAgentChat();
  sandbox.telegram.chats.files.set("big", new Uint8Array(2_000_000));
  expect((await chat.sendOther({ document: { file_id: "big" } })).text).toContain("at most");
  expect(calls.filter(({ url }) => url.includes("/file/"))).toEqual([]);
});
