import {
  decodeText,
  delimiters,
  importLimits,
  isWorkbook,
  type Row,
  readWorkbook,
  splitLines,
  splitRows,
  type Workbook,
} from "#domain/kernel/spreadsheets";
import { invalid, ok, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";

/** Each column, and the headings that name it once case, spaces, punctuation and a currency are dropped. */
const headings = {
  phone: /^(user|customer)?(phone|mobile|tel|telephone|contact|msisdn|mobilephone)(number|no)?$|^number$/,
  email: /^email(address)?$/,
  username: /^user(name)?$/,
  name: /^(full|customer)?name$/,
  firstName: /^(first|given)name$/,
  lastName: /^(last|family|sur)name$/,
  level: /^(user|account)?(level|role|tier|type)$/,
  status: /^(account)?status$/,
  balance: /^(opening|current)?(wallet|balance|walletbalance|bal)$/,
};

export type Column = keyof typeof headings;

export interface Table {
  rows: (Omit<Row, "cells"> & { cells: Partial<Record<Column, string>>; hasExtraCells: boolean })[];
  /** Headings that match no column. They are reported, so that a misspelt balance is not silently dropped. */
  ignored: string[];
  /** Messages about hidden parts of a workbook, which were not read. */
  leftOut: string[];
}

export const maxImportBytes = 10 * 1024 * 1024;
export const importTooLarge = refuse("too_large", "A file of users can be at most 10 MB. Split it.", "file");
/** Room for a title and notes above the headings. */
const maxHeadingRow = 30;
const noHeadings = 'No row of headings was found. One column must be headed "phone".';

/** The rows under the headings of a CSV, TSV or `.xlsx`. */
export async function readTable(bytes: Uint8Array): Promise<Result<Table>> {
  if (bytes.length > maxImportBytes) return importTooLarge;
  const grids = await gridsOf(bytes);
  if (!grids.ok) return grids;
  const { sheets, leftOut } = grids.value;
  const [sheet, another] = sheets.filter(({ rows }) => headingRowIndex(rows) >= 0);
  if (!sheet) return invalid("file", [noHeadings, ...leftOut].join(" "));
  if (another) return invalid("file", "More than one sheet lists users. Save each as a file of its own.");
  // A hidden row can be imported later, but a user's opening balance cannot.
  if (sheet.hasHiddenColumns)
    return invalid("file", "The sheet has a hidden column, which may hold balances. Unhide it or delete it.");

  const grid = sheet.rows;
  const headingRow = headingRowIndex(grid);
  const titles = grid[headingRow]?.cells.map(cleanCell) ?? [];
  const columns = titles.map(columnNamed);
  const twice = columns.find((column, at) => column && columns.indexOf(column) !== at);
  if (twice) {
    const both = titles.filter((_, at) => columns[at] === twice).join('" and "');
    return invalid("file", `The columns "${both}" mean the same. Remove or rename one.`);
  }
  const rows = grid.slice(headingRow + 1).flatMap(({ cells: raw, ...row }) => {
    const cells = raw.map(cleanCell);
    if (cells.every((cell) => cell === "") || cells.join() === titles.join()) return [];
    const named = columns.flatMap((column, at) => (column ? [[column, cells[at] ?? ""]] : []));
    return {
      ...row,
      cells: Object.fromEntries(named),
      hasExtraCells: cells.slice(titles.length).some(Boolean),
    };
  });
  return ok({ rows, ignored: titles.filter((title, at) => title && !columns[at]), leftOut });
}

async function gridsOf(bytes: Uint8Array): Promise<Result<Workbook>> {
  if (isWorkbook(bytes)) return readWorkbook(bytes, importLimits);
  const text = decodeText(bytes);
  if (text === undefined)
    return invalid("file", "This file is not CSV or .xlsx. Save an old .xls as .xlsx first.");
  const lines = splitLines(text);
  const split = (some: string[], delimiter: string): Row[] =>
    splitRows(withoutPadding(some, delimiter), delimiter);
  const top = lines.slice(0, maxHeadingRow);
  const score = (delimiter: string): number => Math.max(...split(top, delimiter).map(headingCount), 0);
  const [best = ","] = delimiters.toSorted((a, b) => score(b) - score(a));
  return ok({ sheets: [{ name: "", rows: split(lines, best) }], leftOut: [] });
}

/** Removes spaces before an opening quote, which the parser accepts only straight after the delimiter. */
function withoutPadding(lines: string[], delimiter: string): string[] {
  const padding = new RegExp(`(^|[${delimiter}]) +(?=")`, "g");
  return lines.map((line) => line.replace(padding, "$1"));
}

/** The index of the row that names the most columns, so that a title that says "Phone" is skipped. */
function headingRowIndex(rows: Row[]): number {
  const counts = rows.slice(0, maxHeadingRow).map(headingCount);
  return counts.indexOf(Math.max(...counts, 1));
}

function headingCount({ cells }: Row): number {
  const columns = cells.map(columnNamed).filter(Boolean);
  return columns.includes("phone") ? columns.length : 0;
}

function columnNamed(title: string): Column | undefined {
  const name = title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z]/g, "")
    .replace(/(in)?(gh[sc]?|cedis)$/, "");
  return (Object.keys(headings) as Column[]).find((column) => headings[column].test(name));
}

/** Spreadsheets keep a leading zero by writing `'024…` or `="024…"`. */
function cleanCell(cell: string): string {
  return cleanLine(cell)
    .replace(/[‘’]/g, "'")
    .replace(/^="(.*)"$|^'(?=[\d=+@-])/, "$1");
}
