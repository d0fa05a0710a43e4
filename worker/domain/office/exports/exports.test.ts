import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import {
  type ExportFile,
  exportList,
  exportRows,
  importLimits,
  isWorkbook,
  parseFormat,
  readWorkbook,
  type Sheet,
  splitLines,
  splitRows,
} from "#domain/kernel/spreadsheets";
import { doubtMessages, readOrderList } from "#domain/selling/order-lists";
import { moveOrders } from "#domain/selling/orders";
import { incompleteNotice } from "#internal/kernel/spreadsheets/write-csv";
import { loadCatalog } from "#internal/selling/catalog/catalog";
import { openLot } from "#tests/open-lot";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { cellsOf } from "#tests/workbooks";
import { type ExportFormat, exportFormats } from "#values/export-formats";
import { ok } from "#values/result";
import { exportLotResult, exportOwnOrders, exportStatement } from "./own-exports";

const notes: Sheet<string> = {
  name: "Notes",
  columns: [{ header: "Note", kind: "text", value: (note) => note }],
};

async function bytesOf({ body }: ExportFile): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  return Buffer.concat(chunks);
}

async function rowsOf(file: ExportFile): Promise<string[][]> {
  const bytes = await bytesOf(file);
  if (isWorkbook(bytes)) return cellsOf(bytes);
  return splitRows(splitLines(new TextDecoder().decode(bytes).trim()), ",").map(({ cells }) => cells);
}

test.for(exportFormats)(
  "an order export in %s reads back as the same orders, to ask about",
  async (format) => {
    const { shop, admin, buyer, buy, orders, references } = await openLot(3);
    const single = await buy(buyer, { offer: "2GB", receiver: "0200000001" });
    // Read carelessly, this reason and the offer beside it would pass for a header.
    await moveOrders(shop, admin, [references[1]], { status: "rejected", reason: "Wrong number, 5GB" });
    const bytes = await bytesOf(succeeded(await exportOwnOrders(shop, buyer, format)));
    const { rows } = succeeded(
      await readOrderList(bytes, { network: null, catalog: await loadCatalog(shop.db) }),
    );
    expect(rows.reverse()).toMatchObject(
      [...orders, single].map(({ network, offer, receiver }) => ({ network, offer, receiver })),
    );
    expect(new Set(rows.map(({ problem }) => problem))).toEqual(new Set([doubtMessages.status]));
  },
);

test("an export holds only the caller's orders that match the filters", async () => {
  const { shop, admin, buyer, person, lot, references } = await openLot(3);
  await moveOrders(shop, admin, [references[1]], { status: "rejected", reason: "Barred" });
  const rejected = async (format: ExportFormat) =>
    rowsOf(succeeded(await exportOwnOrders(shop, buyer, format, { status: "rejected" })));
  const end = ["rejected", references[1], lot, "Barred", ""];
  expect((await rejected("xlsx")).slice(1)).toEqual([
    ["2", "2026-03-04", "0240000001", "MTN", "1GB", "4.5", "4.5", ...end],
  ]);
  expect((await rejected("csv"))[1].slice(0, 7)).toEqual([
    "2",
    "2026-03-04 10:00",
    "024 000 0001",
    "MTN",
    "1GB",
    "4.50",
    "4.50",
  ]);
  const stranger = await person("Agent");
  expect(await rowsOf(succeeded(await exportOwnOrders(shop, stranger, "csv")))).toHaveLength(1);
  expect(await exportStatement(shop, stranger, "csv", { userId: buyer.id })).toMatchObject({
    code: "forbidden",
  });
  expect(await exportOwnOrders(shop, buyer, "csv", { from: "yesterday" })).toMatchObject({ field: "from" });
  expect(parseFormat("pdf")).toMatchObject({ field: "format" });
});

test("a statement keeps its signs, and a lot's result has no price", async () => {
  const { shop, buyer, lot } = await openLot(2);
  const statement = await rowsOf(succeeded(await exportStatement(shop, buyer, "csv")));
  expect(statement.slice(1).map((row) => row.slice(-3))).toEqual([
    ["-9.00", "21.00", "0.00"],
    ["30.00", "30.00", "0.00"],
  ]);
  expect((await rowsOf(succeeded(await exportLotResult(shop, buyer, "xlsx", lot)))).slice(0, 2)).toEqual([
    ["Beneficiary", "Network", "Package", "Status", "Reference", "Customer name"],
    ["0240000000", "MTN", "1GB", "On the way", lot, ""],
  ]);
});

test("users' text stays text in both formats", async () => {
  const { shop } = await openShop();
  const typed = ["=1+1", "+1", "-1", "@A1", "\t=1", "a;=1", "007", "12E45", '<b>"Ɛ", &</b>', "a\u0000\nb"];
  expect((await rowsOf(exportRows(shop, "csv", notes, [typed]))).slice(1).flat()).toEqual([
    "'=1+1",
    "'+1",
    "'-1",
    "'@A1",
    "'=1",
    "a;'=1",
    "'007",
    "'12E45",
    '<b>"Ɛ", &</b>',
    "a b",
  ]);
  const bytes = await bytesOf(exportRows(shop, "xlsx", notes, [typed]));
  expect((await cellsOf(bytes)).slice(1).flat()).toEqual([
    "=1+1",
    "+1",
    "-1",
    "@A1",
    "=1",
    "a;=1",
    "007",
    "12E45",
    '<b>"Ɛ", &</b>',
    "a b",
  ]);
  expect(strFromU8(unzipSync(bytes)["xl/worksheets/sheet1.xml"])).not.toMatch(/<f[ >]|<v>/);
});

test.for(exportFormats)(
  "orders past one page are each exported once in %s, a call a page",
  async (format) => {
    const { shop, buyer, buy, database } = await openLot(2000);
    await buy(buyer);
    const { calls } = await database.measure(async () => {
      const rows = await rowsOf(succeeded(await exportOwnOrders(shop, buyer, format)));
      expect(rows.slice(1).map(([id]) => Number(id))).toEqual(
        Array.from({ length: 2001 }, (_, at) => 2001 - at),
      );
    });
    // One more asks whether the list is too long.
    expect(calls).toBe(3);
  },
);

test.for(exportFormats)("%s is read only as fast as it is downloaded", async (format) => {
  const { shop } = await openShop();
  let pages = 0;
  const file = await exportList(shop, format, notes, async ({ size }) => {
    pages += 1;
    return ok({
      rows: Array.from({ length: size }, () => crypto.randomUUID()),
      next: "more",
      previous: null,
    });
  });
  let received = 0;
  for await (const chunk of succeeded(file).body) {
    received += chunk.length;
    if (received > 200_000) break;
  }
  expect(pages).toBeLessThan(10);
});

test.for(exportFormats)("%s that fails part way does not pass for a whole file", async (format) => {
  const { shop } = await openShop();
  const file = await exportList(shop, format, notes, async ({ cursor }) => {
    if (cursor) throw new Error("Connection lost");
    return ok({ rows: ["first"], next: "more", previous: null });
  });
  const chunks: Uint8Array[] = [];
  const save = async (): Promise<void> => {
    for await (const chunk of succeeded(file).body) chunks.push(chunk);
  };
  await expect(save()).rejects.toThrow("Connection lost");
  const saved = Buffer.concat(chunks);
  if (format === "csv") expect(saved.toString()).toContain(`first\r\n${incompleteNotice}`);
  else expect(await readWorkbook(saved, importLimits)).toMatchObject({ ok: false });
});
