import { delimiters, type Row, splitCells, splitLines, splitRows } from "#domain/kernel/spreadsheets";
import { ok, type Result, refuse } from "#values/result";
import { isHeader } from "./columns";
import type { Line } from "./line";
import { scanLine } from "./scan-line";

/** Ten lines for each order of the largest list, which is more than a form or a busy chat takes. */
const maxLines = 20_000;
/** The largest list fits on one line of this length, if a paste has lost its line breaks. */
const maxLineLength = 100_000;
/** How far down to look for a header row. Only a title is expected above it. */
const linesSearchedForHeader = 50;

const tooManyLines = refuse("too_large", "A list can have at most 20,000 lines.", "file");
const lineTooLong = refuse("too_large", "A line can have at most 100,000 characters.", "file");

/** Typed text is read as CSV too, so that it gives the same lines as the file that a spreadsheet makes of it. */
export function linesOfText(text: string): Result<Line[]> {
  const [written, numbers]: [string[], number[]] = [[], []];
  splitLines(text).forEach((line, place) => {
    if (written.length > maxLines || !/[^\s,;]/.test(line)) return;
    written.push(line);
    numbers.push(place + 1);
  });
  if (written.length > maxLines) return tooManyLines;
  if (written.some((line) => line.length > maxLineLength)) return lineTooLong;
  const top = written.slice(0, linesSearchedForHeader).map((line) => line.slice(0, 2000));
  const delimiter = delimiters.find((one) => top.some((line) => isHeader(splitCells(line, one)))) ?? ",";
  const rows = splitRows(written, delimiter).map(({ line, cells }) => ({
    line: numbers[line - 1] ?? line,
    cells,
  }));
  return linesOfRows(rows, delimiter);
}

/** A cell that is alone in its row may hold several lines, as a message that was pasted into it does. */
export function linesOfRows(rows: readonly Row[], separator: string): Result<Line[]> {
  const lines: Line[] = [];
  for (const { line, cells, isStruck, merged } of rows) {
    const filled = cells.filter((cell) => cell.trim());
    const whole = filled.join(separator);
    if (whole.length > maxLineLength) return lineTooLong;
    // A number and a size that are both merged with the row above make one order look like two.
    const isMergedOrder =
      merged?.[1] && /^(?=.*PHONE).*(?:SIZE|\bN\b)/.test(scanLine(merged.join("\t")).shape);
    const doubt = isStruck ? "struck" : isMergedOrder ? "mergedCells" : undefined;
    for (const text of filled.length > 1 ? [whole] : splitLines(whole))
      lines.push({
        line,
        text,
        body: text,
        cells: text === whole ? cells : [text],
        doubt,
        message: undefined,
      });
    if (lines.length > maxLines) return tooManyLines;
  }
  return ok(lines);
}
