import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { groupChats } from "#tests/group-chats";
import { inBrief, rowsOf } from "#tests/order-lists";
import { textWorkbook } from "#tests/workbooks";

const seed = 13;

test("in group chats no ready row is one that nobody ordered, and 95% of plain orders are ready", async () => {
  let [ordered, ready] = [0, 0];
  await fc.assert(
    fc.asyncProperty(groupChats, async ({ text, orders }) => {
      const bought = inBrief(await rowsOf(text)).filter((row) => row !== "problem");
      expect(orders, text).toEqual(expect.arrayContaining(bought));
      expect(new Set(bought).size, text).toBe(bought.length);
      ordered += orders.length;
      ready += bought.length;
    }),
    { numRuns: 1000, seed },
  );
  expect(ordered).toBeGreaterThan(5000);
  expect(ready / ordered).toBeGreaterThan(0.95);
});

test("a plain order that is not ready is still shown", async () => {
  await fc.assert(
    fc.asyncProperty(groupChats, async ({ text, orders }) => {
      const shown = (await rowsOf(text)).map(({ receiver }) => receiver);
      expect(shown, text).toEqual(expect.arrayContaining(orders.map((order) => order.slice(0, 10))));
    }),
    { numRuns: 200, seed },
  );
});

test("a chat gives the same rows as text, as CSV and as a workbook", async () => {
  await fc.assert(
    fc.asyncProperty(groupChats, async ({ text }) => {
      const oneColumn = text.split("\n").map((line) => [line]);
      const rows = await rowsOf(text);
      expect(await rowsOf(Buffer.from(Papa.unparse(oneColumn)))).toEqual(rows);
      expect(await rowsOf(Buffer.from(Papa.unparse(oneColumn, { quotes: true })))).toEqual(rows);
      expect(await rowsOf(textWorkbook(oneColumn))).toEqual(rows);
      // A spreadsheet that opens the chat as CSV cuts each line at its commas.
      const cut = textWorkbook(text.split("\n").map((line) => line.split(",")));
      expect(inBrief(await rowsOf(cut))).toEqual(inBrief(rows));
    }),
    { numRuns: 200, seed },
  );
});
