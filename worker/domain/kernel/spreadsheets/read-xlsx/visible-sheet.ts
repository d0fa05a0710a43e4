import type { Row } from "../delimited";
import type { LimitCounter } from "../workbook-limits";
import type { Range, StoredRow, StoredSheet } from "./read-sheet";

export interface VisibleSheet {
  /** Every row has the same number of cells. Empty columns are left out. */
  rows: Row[];
  /** These two count only the rows and columns that have content. */
  hiddenRows: number;
  hiddenColumns: number;
}

/** Returns the rows as they appear on screen. It mutates `sheet`, to avoid a copy. */
export function visibleSheet(sheet: StoredSheet, count: LimitCounter): VisibleSheet {
  if (sheet.merges.length > 0) applyMerges(sheet, count);
  const nonEmpty = [...sheet.rows].filter(([, row]) => row.cells.size > 0);
  const visible = nonEmpty.filter(([, row]) => !row.hiddenWith).sort(([a], [b]) => a - b);
  const used = new Set<number>();
  let filled = 0;
  for (const [, { cells }] of visible) {
    filled += cells.size;
    for (const column of cells.keys()) used.add(column);
  }
  const columns = [...used].filter((column) => !sheet.hiddenColumns[column]).sort((a, b) => a - b);
  count("cells", Math.max(visible.length * columns.length - filled, 0));

  const rows = visible.flatMap(([line, { cells, merged }]): Row | [] => {
    const row = { line, merged, cells: columns.map((column) => cells.get(column)?.text ?? "") };
    const characters = row.cells.reduce((sum, text) => sum + text.length, 0);
    count("characters", characters);
    if (characters === 0) return [];
    return columns.some((column) => cells.get(column)?.isStruck) ? { ...row, isStruck: true } : row;
  });
  return { rows, hiddenRows: nonEmpty.length - visible.length, hiddenColumns: used.size - columns.length };
}

/**
 * A merged range shows its first cell, even when that cell's row or column is hidden. Its text is put in the
 * range's first visible cell, and repeated only in rows that show something else, so that a title or an order
 * that spans several rows is read once.
 */
function applyMerges({ rows, hiddenColumns, merges }: StoredSheet, count: LimitCounter): void {
  let [lastLine, lastColumn] = [0, 0];
  for (const [line, { cells }] of rows) {
    lastLine = Math.max(lastLine, line);
    for (const column of cells.keys()) lastColumn = Math.max(lastColumn, column);
  }

  const shown = merges.flatMap(({ top, left, bottom, right }) => {
    const first = rows.get(top);
    const content = first?.cells.get(left);
    const firstLine = first?.hiddenWith ? first.hiddenWith.lastLine + 1 : top;
    const column = hiddenColumns.indexOf(0, left);
    if (firstLine > bottom || column > right || column < 0) return [];
    const used = { top, left, bottom: Math.min(bottom, lastLine), right: Math.min(right, lastColumn) };
    // LibreOffice keeps what the covered cells held, which nobody sees.
    clear(rows, used, count);
    if (!content) return [];
    const row = rows.get(firstLine) ?? { cells: new Map() };
    rows.set(firstLine, row);
    row.cells.set(column, content);
    return { firstLine, bottom: used.bottom, column, content };
  });

  const showing = new Map([...rows].filter(([, row]) => showsSomething(row, hiddenColumns)));
  for (const { firstLine, bottom, column, content } of shown) {
    for (let line = firstLine + 1; line <= bottom; line++) {
      const row = showing.get(line);
      if (!row) continue;
      count("cells");
      row.cells.set(column, content);
      row.merged ??= [];
      row.merged.push(content.text);
    }
  }
}

function clear(rows: StoredSheet["rows"], { top, left, bottom, right }: Range, count: LimitCounter): void {
  for (let line = top; line <= bottom && left <= right; line++) {
    count("mergedCells", right - left + 1);
    for (let column = left; column <= right; column++) rows.get(line)?.cells.delete(column);
  }
}

function showsSomething({ cells, hiddenWith }: StoredRow, hiddenColumns: Uint8Array): boolean {
  return !hiddenWith && [...cells.keys()].some((column) => !hiddenColumns[column]);
}
