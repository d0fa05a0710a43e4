import { strToU8, Zip, ZipDeflate } from "fflate";
import { dayMs } from "#values/dates";
import { plainCedis } from "#values/money";
import { cleanLine } from "#values/text";
import type { RowChunks, Sheet, SheetColumn } from "./sheet";
import { closingParts, escapeXml, openingParts, sheetEnd, sheetPath, sheetStart, styles } from "./xlsx-parts";

const usualWidths = { text: 16, phone: 14, number: 10, cedis: 14, time: 18 };
/** 1 January 1970, in the days by which a spreadsheet counts. */
const epochDay = 25_569;

/** Written by hand because the spreadsheet libraries hold the whole file, or compress it in a thread. */
export async function* writeXlsx<Row>(
  { name, columns }: Sheet<Row>,
  rowChunks: RowChunks<Row>,
): AsyncGenerator<Uint8Array> {
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    packed.push(chunk);
  });
  addParts(zip, openingParts);

  const sheet = addFile(zip, sheetPath);
  const widths = columns.map(({ kind, width }) => width ?? usualWidths[kind]);
  const headers = columns.map(({ header }, place) => textCell(address(place, 1), styles.header, header));
  sheet.push(strToU8(`${sheetStart(widths)}<row r="1">${headers.join("")}</row>`));
  let line = 1;
  for await (const rows of rowChunks) {
    sheet.push(strToU8(rows.map((row) => rowXml(columns, row, ++line)).join("")));
    yield* packed.splice(0);
  }
  sheet.push(strToU8(sheetEnd), true);

  addParts(zip, closingParts(name));
  zip.end();
  yield* packed;
}

function addParts(zip: Zip, parts: Record<string, string>): void {
  for (const [path, xml] of Object.entries(parts)) addFile(zip, path).push(strToU8(xml), true);
}

function addFile(zip: Zip, path: string): ZipDeflate {
  const file = new ZipDeflate(path, { level: 3 });
  zip.add(file);
  return file;
}

function rowXml<Row>(columns: readonly SheetColumn<Row>[], row: Row, line: number): string {
  const cells = columns.map(({ kind, value: readValue }, place) => {
    const value = readValue(row);
    if (value === null || value === "") return "";
    if (typeof value === "string") return textCell(address(place, line), styles[kind], value);
    const number = kind === "cedis" ? plainCedis(value) : kind === "time" ? epochDay + value / dayMs : value;
    return `<c r="${address(place, line)}" s="${styles[kind]}"><v>${number}</v></c>`;
  });
  return `<row r="${line}">${cells.join("")}</row>`;
}

/** An inline string is never read as a formula or a number. */
function textCell(at: string, style: number, text: string): string {
  return `<c r="${at}" s="${style}" t="inlineStr"><is><t>${escapeXml(cleanLine(text))}</t></is></c>`;
}

function address(place: number, line: number): string {
  let letters = "";
  for (let rest = place; rest >= 0; rest = Math.floor(rest / 26) - 1) {
    letters = String.fromCharCode(65 + (rest % 26)) + letters;
  }
  return letters + line;
}
