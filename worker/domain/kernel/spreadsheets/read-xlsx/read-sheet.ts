import { type Archive, type Attributes, isTrue } from "./archive";
import { formatNumber } from "./number-format";
import { richText, type Text } from "./strings";
import type { Styles } from "./styles";

/** What all the sheets of a workbook share. */
export interface WorkbookContext {
  archive: Archive;
  strings: Text[];
  styles: Styles;
  /** The moment from which its dates are counted. */
  dayZeroMs: number;
}

/** Rows and columns are counted from 1. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface StoredRow {
  /** By column. Only the cells that hold something. */
  cells: Map<number, Text>;
  /** Set if the row is hidden: the run of consecutive hidden rows that it belongs to. */
  hiddenWith?: { lastLine: number } | undefined;
  merged?: string[];
}

/** A sheet as it is stored in the file, including its hidden rows and columns. */
export interface StoredSheet {
  /** By line. Only the rows that hold something. */
  rows: Map<number, StoredRow>;
  /** 1 at each hidden column. */
  hiddenColumns: Uint8Array;
  merges: Range[];
  /** A formula was saved without its result. */
  hasUncalculated: boolean;
  /** Conditional formatting may strike cells through, by formulas that only a spreadsheet can work out. */
  hasStrikeRule: boolean;
}

const maxColumn = 16_384;
const emptyText: Text = { text: "", isStruck: false };

export async function readSheet(book: WorkbookContext, path: string): Promise<StoredSheet> {
  const { scan, count } = book.archive;
  const sheet: StoredSheet = {
    rows: new Map(),
    hiddenColumns: new Uint8Array(maxColumn + 1),
    merges: [],
    hasUncalculated: false,
    hasStrikeRule: false,
  };
  const inline = richText(count);
  let [line, column] = [0, 0];
  let hiddenWith: StoredRow["hiddenWith"];
  let cell: Attributes = {};
  let value: string | undefined;
  let hasFormula = false;

  function keep(content: Text): void {
    count("cells");
    if (cell.t !== "s" && cell.t !== "inlineStr") count("storedCharacters", content.text.length);
    const row = sheet.rows.get(line) ?? { cells: new Map(), hiddenWith };
    if (row.cells.size === 0) count("rows");
    sheet.rows.set(line, row);
    row.cells.set(column, content);
  }

  await scan(path, {
    open: {
      ...inline.open,
      col({ min, max, hidden, width }) {
        if (isTrue(hidden) || Number(width) === 0) sheet.hiddenColumns.fill(1, Number(min), Number(max) + 1);
      },
      // A row or a cell that does not state its place follows the one before it.
      row({ r, hidden, ht }) {
        [line, column] = [Number(r) >>> 0 || line + 1, 0];
        if (!isTrue(hidden) && Number(ht) !== 0) hiddenWith = undefined;
        else if (hiddenWith?.lastLine === line - 1) hiddenWith.lastLine = line;
        else hiddenWith = { lastLine: line };
      },
      c(attributes) {
        cell = attributes;
        column = columnOf(cell.r ?? "") || column + 1;
        value = undefined;
        hasFormula = false;
      },
      mergeCell({ ref = "" }) {
        count("mergedCells");
        sheet.merges.push(rangeOf(ref));
      },
      cfRule: ({ dxfId }) => (sheet.hasStrikeRule ||= book.styles.struckRules.has(Number(dxfId))),
    },
    close: {
      ...inline.close,
      v: (text) => (value = text),
      f: () => (hasFormula = true),
      c() {
        const content = cell.t === "inlineStr" ? inline.take() : contentOf(book, cell, value);
        if (content.text) {
          keep(book.styles.of(Number(cell.s ?? 0)).isStruck ? { ...content, isStruck: true } : content);
        } else if (hasFormula && !value && cell.t !== "str") {
          // If this were left empty, it could be mistaken for a zero balance.
          sheet.hasUncalculated = true;
          keep({ text: "#N/A", isStruck: false });
        }
      },
    },
  });
  return sheet;
}

/** Whether the sheet has any value. It stops reading at the first. */
export async function hasContent({ scan }: Archive, path: string): Promise<boolean> {
  let isFound = false;
  const note = (text: string): boolean => (isFound ||= text.trim() !== "");
  await scan(path, { close: { v: note, t: note }, isDone: () => isFound });
  return isFound;
}

/** An error such as `#REF!` is stored as its own text. */
function contentOf(
  { strings, styles, dayZeroMs }: WorkbookContext,
  { t = "n", s = "0" }: Attributes,
  value = "",
): Text {
  if (value.trim() === "") return emptyText;
  if (t === "s") return strings[Number(value)] ?? { text: "#REF!", isStruck: false };
  let text = value;
  if (t === "n") text = formatNumber(value, styles.of(Number(s)).format, dayZeroMs);
  if (t === "b") text = isTrue(value) ? "TRUE" : "FALSE";
  if (t === "d") text = value.slice(0, 10);
  return { text, isStruck: false };
}

function rangeOf(ref: string): Range {
  const [from = "", to = from] = ref.split(":");
  const lineOf = (place: string): number => Number(place.replace(/\D/g, ""));
  return { top: lineOf(from), left: columnOf(from), bottom: lineOf(to), right: columnOf(to) };
}

/** The column number of a cell reference: 28 for `AB7`. */
function columnOf(place: string): number {
  let column = 0;
  for (const letter of /^[a-z]{1,3}/i.exec(place)?.[0] ?? "")
    column = column * 26 + Number.parseInt(letter, 36) - 9;
  return column;
}
