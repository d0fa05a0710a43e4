import {
  decodeText,
  delimiters,
  isWorkbook,
  type Row,
  readWorkbook,
  splitLines,
  splitRows,
  type Workbook,
  type WorkbookLimits,
} from "#domain/kernel/spreadsheets";
import { isUsableBcrypt } from "#domain/people/accounts";
import { invalid, ok, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";
import { type Column, columnsNamed } from "./headings";

export type TableRow = Pick<Row, "line" | "isStruck"> & {
  cells: Partial<Record<Column, string>>;
  hasExtraCells: boolean;
  /** A password's hash stands in another column. It is not kept, since that cell would be shown. */
  hasStrayHash?: boolean;
};

export interface Table {
  rows: TableRow[];
  /** The file's own heading for each column that is read. */
  titles: Partial<Record<Column, string>>;
  /** Headings that match no column. They are reported, so that a misspelt balance is not silently dropped. */
  ignoredColumns: string[];
  /** Messages about hidden parts of a workbook, which were not read. */
  leftOut: string[];
}

export const maxImportBytes = 10 * 1024 * 1024;
export const importTooLarge = refuse("too_large", "A file of users can be at most 10 MB. Split it.", "file");
/** Room for a title and notes above the headings. */
const maxHeadingRow = 30;
const maxColumns = 500;
/** Longer than any valid value, so a cell that is cut is still refused. */
const maxCellLength = 300;
const passwordHash = /\$(?:2[a-z]|argon2\w+|P|H)\$/;
/** A second row of headings that makes "Balance" something other than cedis in the wallet. */
const otherAmount = /^\W*(?:debts?|debit|owes|owing|arrears|(?:in )?pesewas)\W*$/i;
const databaseDump = /^\s*(?:\[\s*)?\{\s*"|^(?:INSERT INTO|CREATE TABLE) /m;
const noHeadings = 'No row of headings was found. One column must be headed "phone".';

/** The rows under the headings of a CSV, TSV or `.xlsx`. */
export async function readTable(bytes: Uint8Array, limits: WorkbookLimits): Promise<Result<Table>> {
  if (bytes.length > maxImportBytes) return importTooLarge;
  const grids = await gridsOf(bytes, limits);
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
  const titles = grid[headingRow]?.cells.slice(0, maxColumns).map(cleanCell) ?? [];
  const columns = columnsNamed(titles);
  const twice = columns.find((column, at) => column && columns.indexOf(column) !== at);
  if (twice) {
    const both = titles.filter((_, at) => columns[at] === twice).join('" and "');
    return invalid("file", `The columns "${both}" mean the same. Remove or rename one.`);
  }
  const overAndUnder = [-1, 1].map(
    (step) => grid[headingRow + step]?.cells[columns.indexOf("balance")] ?? "",
  );
  if (overAndUnder.some((cell) => otherAmount.test(cleanCell(cell))))
    return invalid(
      "file",
      'The headings take two rows. Join them into one, with names such as "Balance" and "Debt".',
    );
  const places = columns.flatMap((column, at) => (column ? [{ column, at }] : []));
  const byColumn = (cells: string[]): TableRow["cells"] =>
    Object.fromEntries(places.map(({ column, at }) => [column, cells[at] ?? ""]));
  const titleLine = titles.join();
  const rows = grid.slice(headingRow + 1).flatMap(({ cells: raw, line, isStruck }) => {
    const cells = raw.map(cleanCell);
    if (cells.every((cell) => cell === "") || cells.join() === titleLine) return [];
    const named = Object.entries(byColumn(cells));
    const isStray = ([column, cell]: [string, string]) => column !== "password" && passwordHash.test(cell);
    if (named.some(isStray)) return { line, cells: {}, hasExtraCells: false, hasStrayHash: true };
    return {
      line,
      ...(isStruck && { isStruck }),
      cells: withoutPlainPassword(byColumn(cells)),
      hasExtraCells:
        cells.slice(titles.length).some(Boolean) ||
        (cells.length > titles.length && hasSplitAmount(cells, columns)),
    };
  });
  const ignoredColumns = titles.filter((title, at) => title && !columns[at]);
  return ok({ rows, titles: byColumn(titles), ignoredColumns, leftOut });
}

/** An unquoted `1,200` or `4,50` takes two cells. If the row's last cell is empty, nothing else shows it. */
function hasSplitAmount(cells: string[], columns: (Column | undefined)[]): boolean {
  return columns.some(
    (column, at) =>
      (column === "balance" || column === "debt") &&
      /^\D*\d+,\d{2,3}(?:\.\d+)?$/.test(`${cells[at]},${cells[at + 1]}`),
  );
}

/** Anything but a hash that the shop can check may be the password itself, and goes no further. */
function withoutPlainPassword({ password = "", ...cells }: TableRow["cells"]): TableRow["cells"] {
  return isUsableBcrypt(password) ? { ...cells, password } : cells;
}

async function gridsOf(bytes: Uint8Array, limits: WorkbookLimits): Promise<Result<Workbook>> {
  if (isWorkbook(bytes)) return readWorkbook(bytes, limits);
  const text = decodeText(bytes);
  if (text === undefined)
    return invalid("file", "This file is not CSV or .xlsx. Save an old .xls as .xlsx first.");
  if (databaseDump.test(text.slice(0, 5000)))
    return invalid(
      "file",
      "This is a JSON or SQL export. Export the users as CSV, with the column names in the first row.",
    );
  const all = splitLines(text);
  // A spreadsheet may save thousands of empty rows after the last user.
  const lines = all.slice(0, all.findLastIndex((line) => /[^\s,;|"]/.test(line)) + 1);
  if (lines.length > limits.rows) {
    const most = limits.rows.toLocaleString("en");
    return refuse("too_large", `This file has more than ${most} rows. Split it.`, "file");
  }
  const split = (some: string[], delimiter: string): Row[] =>
    splitRows(withoutPadding(some, delimiter), delimiter);
  const top = lines.slice(0, maxHeadingRow);
  // Unsplit, "customer,phone" also reads as a heading, so a tie goes to the row with more cells.
  const rowScore = (row: Row): number => headingCount(row) && headingCount(row) - 1 / (row.cells.length + 1);
  const score = (delimiter: string): number => Math.max(...split(top, delimiter).map(rowScore), 0);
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
  const columns = columnsNamed(cells.slice(0, maxColumns)).filter(Boolean);
  return columns.includes("phone") ? columns.length : 0;
}

/** Spreadsheets keep a leading zero by writing `'024…` or `="024…"`. Databases write an empty cell as `NULL`. */
function cleanCell(cell: string): string {
  return cleanLine(cell)
    .slice(0, maxCellLength)
    .replace(/^(NULL|null|\\N)$/, "")
    .replace(/[‘’]/g, "'")
    .replace(/^="(.*)"$|^'(?=[\d=+@-])/, "$1");
}
