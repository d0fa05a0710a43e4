import Papa from "papaparse";
import { plainCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { cleanLine } from "#values/text";
import type { RowChunks, Sheet, SheetColumn } from "./sheet";

export const incompleteNotice =
  "INCOMPLETE FILE: the export stopped early. Download it again or choose fewer days.";

/** Without it Excel reads the file as Windows-1252. */
const byteOrderMark = "\ufeff";
/** A spreadsheet would run such a cell as a formula, so it gets an apostrophe in front. */
const formulaStart = /^[=+\-@＝＋－＠]/;
/** Where the list separator is a semicolon, Excel starts a cell after each one, quoted or not. */
const formulaAfterSemicolon = /;(?=[ "]*[=+\-@])/g;
/** What a spreadsheet would turn into a number or a date, losing zeros or digits. */
const numberLike = /^\d[\d.,/:-]*(?:e[+-]?\d+)?$/i;

export async function* writeCsv<Row>(
  { columns }: Sheet<Row>,
  rowChunks: RowChunks<Row>,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  yield encoder.encode(byteOrderMark + lines([columns.map(({ header }) => asText(header))]));
  try {
    for await (const rows of rowChunks) {
      if (rows.length === 0) continue;
      yield encoder.encode(lines(rows.map((row) => columns.map((column) => cell(column, row)))));
    }
  } catch (error) {
    // A CSV has no end mark, so a client that keeps a broken download could not otherwise tell.
    yield encoder.encode(lines([[incompleteNotice]]));
    throw error;
  }
}

function lines(rows: string[][]): string {
  return `${Papa.unparse(rows, { newline: "\r\n" })}\r\n`;
}

function cell<Row>(column: SheetColumn<Row>, row: Row): string {
  const value = column.value(row);
  if (value === null) return "";
  // Spaces make a phone number text to a spreadsheet, which then keeps its zero.
  if (typeof value === "string") return asText(column.kind === "phone" ? formatPhone(value) : value);
  if (column.kind === "cedis") return plainCedis(value);
  // Year first is the one order that every locale reads alike.
  if (column.kind === "time") return new Date(value).toISOString().slice(0, 16).replace("T", " ");
  return String(value);
}

function asText(value: string): string {
  const text = cleanLine(value).replace(formulaAfterSemicolon, ";'");
  return formulaStart.test(text) || numberLike.test(text) ? `'${text}` : text;
}
