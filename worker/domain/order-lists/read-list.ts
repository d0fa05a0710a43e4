import { invalid, mapOk, ok, type Result, refuse } from "#values/result";
import { decodeText } from "../core/decode-text";
import { isWorkbook, readWorkbook, type Sheet } from "../core/workbook";
import { listLimits } from "../core/workbook-limits";
import { maxLotSize } from "../orders/place-orders";
import { tableLines } from "./columns";
import { readLines } from "./read-lines";
import { readOrderText } from "./read-text";
import { type ReadOptions, type ReadRow, toRow } from "./wanted";

export const maxListBytes = 1024 * 1024;

export const listTooLarge = refuse("too_large", "A list can be at most 1 MB.", "file");
export const tooManyRows = refuse(
  "too_large",
  `A list can hold at most ${maxLotSize.toLocaleString("en")} orders.`,
  "file",
);
const notAList = invalid(
  "file",
  "This file is not text, CSV or .xlsx. An old .xls must be saved as .xlsx first.",
);

export interface ReadList {
  rows: ReadRow[];
  /** Sentences on what the list holds and was not read, such as a workbook's hidden rows. */
  leftOut: string[];
}

/** The one reader of order lists, for every door: typed or pasted text, CSV, TSV or `.xlsx`. */
export async function readOrderList(
  list: string | Uint8Array,
  options: ReadOptions,
): Promise<Result<ReadList>> {
  if (Buffer.byteLength(list) > maxListBytes) return listTooLarge;
  const found = await read(list, options);
  return found.ok && found.value.rows.length > maxLotSize ? tooManyRows : found;
}

async function read(list: string | Uint8Array, options: ReadOptions): Promise<Result<ReadList>> {
  if (typeof list !== "string" && isWorkbook(list)) {
    return mapOk(await readWorkbook(list, listLimits), ({ sheets, leftOut }) => ({
      rows: readSheets(sheets, options),
      leftOut,
    }));
  }
  const text = typeof list === "string" ? list : decodeText(list);
  return text === undefined || text.startsWith("%PDF")
    ? notAList
    : ok({ rows: readOrderText(text, options), leftOut: [] });
}

/** A sheet that is named for a network is a heading for its rows. */
function readSheets(sheets: Sheet[], options: ReadOptions): ReadRow[] {
  const found: ReadRow[] = [];
  for (const { name, rows } of sheets) {
    if (found.length > maxLotSize) break;
    const heading = { line: 0, text: name.replace(/\d/g, "") };
    const lines = tableLines(rows);
    for (const wanted of readLines([heading, ...lines], maxLotSize)) {
      found.push(toRow(sheets.length > 1 ? { ...wanted, text: `${name}: ${wanted.text}` } : wanted, options));
    }
  }
  return found;
}
