import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { invalid, ok, type Result, refuse } from "#values/result";
import type { Row } from "./delimited";
import type { WorkbookLimits } from "./workbook-limits";

export interface Sheet {
  name: string;
  /** Its visible rows that hold something. */
  rows: Row[];
}

export interface Workbook {
  sheets: Sheet[];
  /** Sentences on what is hidden, and so was not read. */
  leftOut: string[];
}

/** Deflate packs at most about a thousand to one, so a step overshoots the limit by at most 4 MB. */
const stepBytes = 4096;

const unreadable = invalid("file", "This file could not be read. Save it as .xlsx or CSV, with no password.");

export function isWorkbook(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(0, 4), true) === "PK\x03\x04";
}

/** Every sheet of an `.xlsx` file, as text. */
export async function readWorkbook(bytes: Uint8Array, limits: WorkbookLimits): Promise<Result<Workbook>> {
  try {
    const parts = unpack(bytes, limits.unpackedBytes);
    if (!parts) return refuse("too_large", "This spreadsheet unpacks to more than 20 MB.", "file");
    let cells = 0;
    for (const [name, part] of Object.entries(parts)) {
      if (!/worksheets\/[^/]+\.xml$/.test(name)) continue;
      const xml = withErrorsAsText(withoutEmptyCells(strFromU8(part)));
      cells += areaOf(xml);
      parts[name] = strToU8(xml);
    }
    if (cells > limits.cells)
      return refuse("too_large", "This spreadsheet spans more than 1,000,000 cells.", "file");
    // Packed again with no compression, so that the reader has nothing left to inflate.
    const sheets = await readXlsxFile(new Blob([Buffer.from(zipSync(parts, { level: 0 }))]));
    return ok({
      sheets: sheets.map(({ sheet, data }) => ({
        name: sheet,
        rows: data
          .map((row, place) => ({ line: place + 1, cells: row.map(cellText) }))
          .filter((row) => row.cells.some(Boolean)),
      })),
      leftOut: [],
    });
  } catch {
    return unreadable;
  }
}

/** Counts what really comes out, since the sizes that a file states can lie. Undefined past the limit. */
function unpack(bytes: Uint8Array, maxUnpackedBytes: number): Record<string, Uint8Array> | undefined {
  const chunks = new Map<string, Uint8Array[]>();
  let total = 0;
  const unzip = new Unzip((file) => {
    const own: Uint8Array[] = [];
    if (/\.(xml|rels)$/.test(file.name)) chunks.set(file.name, own);
    file.ondata = (error, chunk) => {
      if (error) throw error;
      total += chunk.length;
      own.push(chunk);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += stepBytes) {
    unzip.push(bytes.subarray(at, at + stepBytes), at + stepBytes >= bytes.length);
    if (total > maxUnpackedBytes) return undefined;
  }
  return Object.fromEntries([...chunks].map(([name, own]) => [name, Buffer.concat(own)]));
}

/** Colouring a whole row or column leaves cells with no value far from the data. */
function withoutEmptyCells(xml: string): string {
  return xml
    .replace(/<(?:\w{1,9}:)?(?:dimension|c) [^<>]*\/>/g, "")
    .replace(/<(?:\w{1,9}:)?row [^<>]*(?:\/>|><\/(?:\w{1,9}:)?row>)/g, "");
}

/** The reader gives `#REF!` as an empty cell, which could pass for a value that was left out. */
function withErrorsAsText(xml: string): string {
  return xml.replace(/(<(?:\w{1,9}:)?c(?: [^<>]{0,200})? t=)(["'])e\2/g, '$1"str"');
}

function areaOf(xml: string): number {
  let [rows, columns] = [1, 1];
  for (const [, letters = "", row] of xml.matchAll(/\sr\s*=\s*["']([A-Za-z]*)(\d+)/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0),
    );
  }
  return rows * columns;
}

function cellText(cell: unknown): string {
  return cell instanceof Date ? (cell.toJSON()?.slice(0, 10) ?? "") : String(cell ?? "");
}
