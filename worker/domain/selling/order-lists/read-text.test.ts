import { expect, test } from "vitest";
import { chats, tables } from "#tests/hard-lists";
import { messyLists, spelledOut } from "#tests/messy-lists";
import { inBrief, rowsOf } from "#tests/order-lists";

const read = async (text, network = "MTN") => inBrief(await rowsOf(text, network));

test.each([
  ["plain", "MTN", "0240000011 5\n0550000012 2", ["0240000011 MTN 5GB", "0550000012 MTN 2GB"]],
  [
    "separators and units",
    "MTN",
    "0240000011,5\n0240000012 - 2gb\n0240000013. 20GB\n0240000014\t10 GB\n0240000015 3gig\n0240000016 500mb",
    [
      "0240000011 MTN 5GB",
      "0240000012 MTN 2GB",
      "0240000013 MTN 20GB",
      "0240000014 MTN 10GB",
      "0240000015 MTN 3GB",
      "0240000016 MTN 500MB",
    ],
  ],
  [
    "number spellings",
    "MTN",
    "+233 24 000 0011 5\n233240000012 2\n240000013 1\n024-000-0014 4",
    ["0240000011 MTN 5GB", "0240000012 MTN 2GB", "0240000013 MTN 1GB", "0240000014 MTN 4GB"],
  ],
  [
    "size on the next line, with chatter",
    "MTN",
    "Good morning boss\n\n0240000011\n2gig\n\n0540000012\n15\nThanks",
    ["0240000011 MTN 2GB", "0540000012 MTN 15GB"],
  ],
  [
    "numbered, size first",
    "MTN",
    "1. 5GB 0240000011\n2) 0240000012 1",
    ["0240000011 MTN 5GB", "0240000012 MTN 1GB"],
  ],
  [
    "copied from a chat",
    "MTN",
    "[05/03, 10:15] Ama: 0240000011 5gb\n[05/03, 10:16] Ama: \u202a+233 55 000 0012\u202c 2gb",
    ["0240000011 MTN 5GB", "0550000012 MTN 2GB"],
  ],
  [
    "network from prefix, word or heading",
    null,
    "0240000011 5\n0200000012 10\n0200000013 mtn 2\nAirtelTigo\n0270000014 1\n0240000015 2",
    [
      "0240000011 MTN 5GB",
      "0200000012 Telecel 10GB",
      "0200000013 MTN 2GB",
      "0270000014 AirtelTigo 1GB",
      "0240000015 AirtelTigo 2GB",
    ],
  ],
  [
    "spreadsheet with a title",
    "MTN",
    "Monday orders,\r\n\r\nPhone Number,Volume (GB)\r\n240000011,5\r\n240000012,10\r\n",
    ["0240000011 MTN 5GB", "0240000012 MTN 10GB"],
  ],
  [
    "never guessed",
    "MTN",
    "0240000011 1.5GB\n024000001 5\n02400000133 5\n2.33241E+11,5\n0240000015 7\n0240000016",
    ["problem", "problem", "problem", "problem", "problem", "problem"],
  ],
])("a list reads back: %s", async (_name, network, text, rows) => {
  expect(await read(text, network)).toEqual(rows);
});

test.each([
  "mtn 5 024 000 0011",
  "5gb 0240000011",
  "5 240000011",
  "MTN5GB0240000011",
  "0240000011:5",
  "0240000011/5",
  "0240000011-5",
  "0240000011.5gb",
  "0240000011 => 5 Gigs please",
  "*0240000011* _5GB_",
  "• (024) 000-0011 — 5 g",
  "1️⃣ 024.000.0011 5",
  "12.0240000011 5",
  "+233 (0)24 000 0011 5.0",
  "00233240000011 5000MB",
  "024 00 00 011 5120 mb",
  "240000011.0,5",
  "2.33240000011E+11;5",
  "０２４０００００１１ ５",
  "Ama Mensah\t0240000011\t5GB\t25",
  "0240000011 5 GHS 25.00 paid with Telecel cash",
  "0240000011 5gb at 10:15 on 05/03/2026, txn 80000000001",
  "05/03/2026, 10:15 - +233 55 111 2222: 0240000011 5",
  "[10:15 am, 05/03/2026] Kofi 2: send 5gb to 0240000011 at once",
  "5GB\n0240000011\nTotal: 5GB",
  "Number: 0240000011\nSize: 5",
])("%j is MTN 5GB for 0240000011", async (text) => {
  expect(await read(text, null)).toEqual(["0240000011 MTN 5GB"]);
});

test.each([
  ["0240000011 5 2", "more than one number"],
  ["0240000011 1 5GB", "more than one number"],
  ["0240000011 5gb x2", "a line of its own"],
  ["0240000011 1,5GB", "size is not clear"],
  ["0240000011 .5gb", "size is not clear"],
  ["0240000011 500", "write 500MB"],
  ["024 000 001 5", "this one has 9"],
  ["02400000 10\n5", "this one has 8"],
  ["0302000011 5", "starts with 02 or 05"],
  ["mtn telecel 0240000011 5", "names both"],
  ["afa 0240000011", "its own form"],
  ["cancel 0240000011 5gb", "may be cancelled"],
  ["Ama 5gb", "no phone number"],
  ["0280000011 5", "Name the network"],
])("%j is never guessed", async (text, problem) => {
  expect(await rowsOf(text, null)).toMatchObject([{ line: 1, problem: expect.stringContaining(problem) }]);
});

test.each([
  ["0240000011 5, 0240000012 2", ["0240000011 MTN 5GB", "0240000012 MTN 2GB"]],
  ["0240000011, 0240000012 2gb each", ["0240000011 MTN 2GB", "0240000012 MTN 2GB"]],
  ["0240000011 0240000012 2gb", ["problem", "problem"]],
  ["1 0240000011 5\n2 0240000012 1", ["0240000011 MTN 5GB", "0240000012 MTN 1GB"]],
  ["1 0240000011\n2 0240000012", ["0240000011 MTN 1GB", "0240000012 MTN 2GB"]],
  ["Telecel 5GB\n0200000011\n0200000012", ["0200000011 Telecel 5GB", "0200000012 Telecel 5GB"]],
  ["at 5 0240000011", ["0240000011 AirtelTigo 5GB"]],
  ["5GB\n0240000011\n2GB", ["problem", "problem", "problem"]],
  ["MTN is slow today, I sent 200 at 9\n3 orders in all", []],
])("%j reads as %j", async (text, rows) => {
  expect(await read(text)).toEqual(rows);
});

test.each([...messyLists, ...chats, ...tables])("the messy list %j reads as %s", async (text, reading) => {
  expect(await read(text)).toEqual(spelledOut(reading));
});

test.each([
  [
    "a notice from WhatsApp itself",
    "20/12/2026, 10:14 - Esi: I need 2gb\n20/12/2026, 10:15 - Your security code with +233 24 000 0097 changed. Tap to learn more.\n20/12/2026, 10:16 - Esi: 0240000011",
    ["0240000011 MTN 2GB"],
  ],
  [
    "someone who is added",
    "20/12/2026, 10:15 - Yaw added +233 55 000 0098\n20/12/2026, 10:16 - Esi: 10\n",
    ["problem"],
  ],
  ["a mention in a question", "[20/12, 10:14] Esi: @233240000099 how much is 10gb?", []],
  [
    "two senders in turn",
    "20/12/2026, 10:14 - Esi: 0240000011\n20/12/2026, 10:14 - Yaw: 10gb\n20/12/2026, 10:15 - Yaw: 0550000012\n20/12/2026, 10:16 - Esi: 2gb",
    ["0240000011 MTN 2GB", "0550000012 MTN 10GB"],
  ],
  [
    "a question among orders",
    "[05/03, 10:15] Kofi: 0241230001\n[05/03, 10:16] Ama: how much is 50gb?\n[05/03, 10:17] Yaw: 0551230003 1gb\n[05/03, 10:18] Esi: 0241230004\n[05/03, 10:18] Abena: 20gb\n[05/03, 10:19] Abena: 0551230005\n[05/03, 10:19] Esi: 1gb",
    ["problem", "0551230003 MTN 1GB", "0241230004 MTN 1GB", "0551230005 MTN 20GB"],
  ],
  [
    "a correction",
    "[05/03, 10:15] Kofi: 0241230001 5gb\n[05/03, 10:16] Kofi: sorry I meant 2gb not 5gb, please change it for me\n[05/03, 10:17] Yaw: 0551230003",
    ["problem", "problem"],
  ],
  [
    "a chat in one quoted column",
    '"[05/03, 10:03] +233 24 999 8877: 2 Gb for 0551000211"\n"[05/03, 10:04] Ama: 0241230001 2gb"',
    ["0551000211 MTN 2GB", "0241230001 MTN 2GB"],
  ],
  [
    "networks under another heading",
    "phone,item,bundle amount\n0240000011,TELECEL,20\n0200000012,MTN,10",
    ["0240000011 Telecel 20GB", "0200000012 MTN 10GB"],
  ],
  [
    "another shop's export",
    "Phone,Size,Status\n0240000011,5GB,Processing\n0240000012,2GB,Refunded",
    ["problem", "problem"],
  ],
])("a list with %s buys only what was ordered", async (_name, text, rows) => {
  expect(await read(text)).toEqual(rows);
});

test("a row from a chat shows its sender and words, and a correction beside its order", async () => {
  const text =
    "[05/03, 10:15] Kofi: 0241230001\n[05/03, 10:16] Ama: 0241230002 1gb\n[05/03, 10:17] Kofi: 5gb\n[05/03, 10:18] Ama: sorry, 2gb";

  expect(await rowsOf(text)).toMatchObject([
    { line: 1, text: "Kofi: 0241230001 5gb", problem: null },
    {
      line: 2,
      text: "Ama: 0241230002 1gb … sorry, 2gb",
      receiver: "0241230002",
      offer: "1GB",
      problem: expect.stringContaining("later line"),
    },
  ]);
});

test("each row of one long line shows the part that has its number", async () => {
  const rows = await rowsOf(Array.from({ length: 40 }, (_, n) => `0${240000000 + n} 1gb`).join(", "));

  expect(rows).toHaveLength(40);
  for (const { text, receiver } of rows) expect(text).toContain(`${receiver} 1gb`);
});
