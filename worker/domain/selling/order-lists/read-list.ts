import { decodeText, isWorkbook, listLimits, readWorkbook } from "#domain/kernel/spreadsheets";
import { maxLotSize } from "#domain/selling/orders";
import { groupBy } from "#values/group-by";
import { invalid, ok, type Result, refuse } from "#values/result";
import { readChat } from "./chat";
import { flagCorrections, flagRepeats } from "./corrections";
import { type DraftOrder, type ParsedRow, type ParseOptions, toRow } from "./draft-order";
import { readEntries } from "./entries";
import { applyHeadings, spreadDoubts } from "./headings";
import type { Line } from "./line";
import { nameCustomers } from "./name-customers";
import { pairHalves } from "./pair-halves";
import { readTables } from "./table";
import { linesOfRows, linesOfText } from "./to-lines";

// Turns free text, a copied chat or a spreadsheet into order rows. A delivered bundle cannot be taken back,
// so the parser never guesses: anything unclear becomes a row with a problem for the buyer to check.
//
// The input is split into lines (`to-lines`), and stripped of chat stamps (`chat`) and irrelevant columns
// (`table`). Each line is then tokenized and classified (`entries`). Numbers are joined to sizes
// (`pair-halves`), networks (`headings`) and names (`name-customers`), corrections are flagged, and each draft
// order is matched to the catalog.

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

export interface ParsedList {
  rows: ParsedRow[];
  /** Sentences that tell the buyer what was not read, such as a workbook's hidden rows. */
  leftOut: string[];
}

/** Parses an order list for the web, the bot and the API: typed or pasted text, CSV, TSV or `.xlsx`. */
export async function readOrderList(
  list: string | Uint8Array,
  options: ParseOptions,
): Promise<Result<ParsedList>> {
  if (Buffer.byteLength(list) > maxListBytes) return listTooLarge;
  if (typeof list !== "string" && isWorkbook(list)) return readSheets(list, options);
  const text = typeof list === "string" ? list : decodeText(list);
  if (text === undefined || text.startsWith("%PDF")) return notAList;
  const lines = linesOfText(text);
  if (!lines.ok) return lines;
  const orders = readLines(lines.value, maxLotSize);
  return orders ? ok({ rows: orders.map((order) => toRow(order, options)), leftOut: [] }) : tooManyRows;
}

async function readSheets(bytes: Uint8Array, options: ParseOptions): Promise<Result<ParsedList>> {
  const workbook = await readWorkbook(bytes, listLimits);
  if (!workbook.ok) return workbook;
  const { sheets, leftOut } = workbook.value;
  const rows: ParsedRow[] = [];
  for (const { name, rows: cells } of sheets) {
    // A sheet that is named for a network is a heading for its rows.
    const lines = linesOfRows([{ line: 0, cells: [name.replace(/\d/g, "")] }, ...cells], ", ");
    if (!lines.ok) return lines;
    const orders = readLines(lines.value, maxLotSize - rows.length);
    if (!orders) return tooManyRows;
    for (const order of orders)
      rows.push(toRow(sheets.length > 1 ? { ...order, text: `${name}: ${order.text}` } : order, options));
  }
  return ok({ rows, leftOut });
}

/** Finds the orders in some lines. Returns undefined if there are more than `limit`. */
function readLines(lines: Line[], limit: number): DraftOrder[] | undefined {
  const entries = readEntries(readTables(readChat(lines)), limit);
  if (!entries) return undefined;
  // Each sender's lines are a list of their own. A plain list is all one sender's.
  const bySender = groupBy(entries, ({ from }) => from.message?.sender);
  // A heading that is typed above a chat is for everyone in it.
  const chatStart = entries.findIndex(({ from }) => from.message?.sender);
  const preface = entries.slice(0, Math.max(chatStart, 0)).findLast(({ role }) => role === "heading");
  for (const [sender, own] of bySender) {
    pairHalves(own);
    applyHeadings(own, sender ? preface : undefined);
    spreadDoubts(own);
    nameCustomers(own);
  }
  flagRepeats(entries);
  for (const own of bySender.values()) flagCorrections(own);
  const orders = entries.flatMap((entry) => entry.orders);
  if (!orders.some(({ phone, size }) => phone || size)) return [];
  return orders.length > limit ? undefined : orders;
}
