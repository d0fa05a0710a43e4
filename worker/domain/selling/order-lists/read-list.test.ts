import { strToU8, unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/universal";
import { tables } from "#tests/hard-lists";
import { messyLists } from "#tests/messy-lists";
import { catalog, inBrief, rowsOf } from "#tests/order-lists";
import { succeeded } from "#tests/results";
import { hidden, merged, strikeStyles, struck, textWorkbook, workbookOf } from "#tests/workbooks";
import { maxListBytes, readOrderList } from "./read-list";

const read = (list) => readOrderList(list, { network: "MTN", catalog });
const both = ["0240000011 MTN 5GB", "0550000012 MTN 2GB"];
const csv = "Name,Phone Number,Volume (GB)\nAmá,0240000011,5\nKofi,0550000012,2\n";

async function workbook(sheets: Record<string, unknown[][]>): Promise<Uint8Array> {
  const blob = await writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${csv}`)],
  ["Windows-1252", Buffer.from(csv, "latin1")],
  ["UTF-16 with tabs", Buffer.from(`\ufeff${csv.replaceAll(",", "\t")}`, "utf16le")],
  ["UTF-16, big end first", Buffer.from(csv, "utf16le").swap16()],
  [
    "other columns",
    "No;Price;Size;Agent Phone;Recipient\n1;25;5,0;0209999999;240000011\n2;10;2;0209999999;550000012",
  ],
  ["a title and totals", "Orders for 5 March,\n\nPhone,GB\n0240000011,5\n,\n0550000012,2\nTotal,7\n,7"],
  ["quotes", 'Note,Phone,GB\n"Ama,\n10 Ring Rd",="0240000011",5\n"Kofi ""2""",\'0550000012,"2"'],
  ["exponents and a stray NUL", Buffer.from("Name,Phone,GB\nA\0ma,0240000011,5.0e+00\nKofi,0550000012,2E0")],
  ["a stray quote", 'Note,Phone,GB\n"Ama,0240000011,5\nKofi,0550000012,2'],
  [
    "a supplier's layout",
    "Beneficiary Msisdn,Beneficiary Name,Voice(Minutes),Data (MB) (1024MB = 1GB),Sms(Unit)\n0240000011,,0,5120,0\n0550000012,,0,2048,0",
  ],
])("a file reads the same with %s", async (_name, list) => {
  expect(inBrief(succeeded(await read(list)).rows)).toEqual(both);
});

test("an incomplete row of a table is shown with its line, and borrows nothing from the next", async () => {
  const list = 'Name,Phone,GB,Qty\n"A\nma",0240000011,,1\nKofi,,2,1\nEsi,0240000013,5,3';

  expect(succeeded(await read(list)).rows).toMatchObject([
    { line: 2, problem: expect.stringContaining("no size") },
    { line: 4, problem: expect.stringContaining("no phone number") },
    { line: 5, problem: expect.stringContaining("a line of its own") },
  ]);
});

test("a workbook is read sheet by sheet, with the zeros that it dropped", async () => {
  const list = await workbook({
    Sheet1: [["Monday"], [], ["GB", "Phone", "Paid"], [5, 240000011, 25], [2, 233550000012, 10]],
    Telecel: [["0240000013", 10]],
  });

  const rows = succeeded(await read(list)).rows;

  expect(inBrief(rows)).toEqual([...both, "0240000013 Telecel 10GB"]);
  expect(rows.map(({ line }) => line)).toEqual([4, 5, 1]);
});

test("a list at the limits is read, and one past them is refused by name", async () => {
  const parts = unzipSync(await workbook({ Sheet1: [[1]] }));
  const withSheet = (xml) => zipSync({ ...parts, "xl/worksheets/sheet1.xml": strToU8(xml) });
  const row = (n) =>
    `<row r="${n}"><c r="A${n}"><v>${240000000 + n}</v></c><c r="B${n}"><v>1</v></c><c r="XFD${n}" s="0"/></row>`;
  const rows = Array.from({ length: 2000 }, (_, n) => row(n + 1)).join("");
  const full = withSheet(`<worksheet><sheetData>${rows}</sheetData></worksheet>`);
  expect(succeeded(await read(full)).rows.filter(({ problem }) => !problem)).toHaveLength(2000);

  for (const [list, limit] of [
    ["0240000011 1\n".repeat(2001), "2,000 orders"],
    ["x".repeat(maxListBytes + 1), "1 MB"],
    [`${"a\n".repeat(20_000)}0240000011 5`, "20,000 lines"],
    ["1 ".repeat(500_000), "100,000 characters"],
    [withSheet(`<worksheet>${"<a/>".padEnd(1024).repeat(11 * 1024)}`), "10 MB"],
  ]) {
    expect(await read(list)).toMatchObject({ code: "too_large", message: expect.stringContaining(limit) });
  }
  expect(await read(full.slice(0, 2000))).toMatchObject({ code: "invalid_input" });
  expect(await read(Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0, 0, 0, 0))).toMatchObject({
    code: "invalid_input",
  });
});

test.each([...messyLists, ...tables].filter(([list]) => /^[\w/ ()]+,.*\n/.test(list)))(
  "the table %j gives the same rows as a workbook",
  async (list) => {
    const workbook = textWorkbook(Papa.parse(list, { delimiter: "," }).data);
    expect(inBrief(await rowsOf(workbook))).toEqual(inBrief(await rowsOf(list)));
  },
);

test("a workbook is read as its owner sees it, and says what was left out", async () => {
  const list = workbookOf(
    [
      {
        rows: [
          ["Network", "Phone", "GB"],
          ["Telecel", "0200000051", 5],
          [null, "0500000052", 10],
          hidden("MTN", "0240000021", 50),
          ["MTN", struck("0550000012"), 2],
          hidden("MTN", "0240000022", 20),
          ["MTN", "0540000023", 1],
        ],
        after: merged("A2:A3"),
      },
      { state: "hidden", rows: [["0240000099", 50]] },
    ],
    { styles: strikeStyles },
  );

  const { rows, leftOut } = succeeded(await read(list));

  expect(inBrief(rows)).toEqual([
    "0200000051 Telecel 5GB",
    "0500000052 Telecel 10GB",
    "problem",
    "0540000023 MTN 1GB",
  ]);
  expect(rows[2]).toMatchObject({ line: 5, problem: "This is struck through." });
  expect(leftOut.join(" ")).toMatch(/(?=.*2 hidden rows)(?=.*1 hidden sheet)/);
});

test("an order that is merged over two rows of notes is not bought twice", async () => {
  const rows = [
    ["Phone", "GB", "Note"],
    ["0240000011", 5, "Ama"],
    [null, null, "Kasoa"],
    ["0240000012", 1],
    [null, 2],
  ];
  const list = workbookOf([{ rows, after: merged("A2:A3", "B2:B3", "A4:A5") }]);

  expect(inBrief(await rowsOf(list))).toEqual([
    "0240000011 MTN 5GB",
    "problem",
    "0240000012 MTN 1GB",
    "0240000012 MTN 2GB",
  ]);
});
