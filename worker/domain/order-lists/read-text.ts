import { delimiters, splitCells, splitLines, splitRows } from "../core/delimited";
import { maxLotSize } from "../orders/place-orders";
import { headerOf, tableLines } from "./columns";
import { type Line, readLines } from "./read-lines";
import { type ReadOptions, type ReadRow, toRow } from "./wanted";

/** A header further down than this is under more than a title. */
const linesSearchedForHeader = 50;

/** The orders in typed or pasted text. More rows than a lot may hold means that there were too many to read. */
export function readOrderText(text: string, options: ReadOptions): ReadRow[] {
  return readLines(linesOf(text), maxLotSize).map((wanted) => toRow(wanted, options));
}

function linesOf(text: string): Line[] {
  const lines = splitLines(text);
  const top = lines.slice(0, linesSearchedForHeader);
  const delimiter = delimiters.find((candidate) => top.some((line) => headerOf(splitCells(line, candidate))));
  if (delimiter) return tableLines(splitRows(lines, delimiter));
  return lines.flatMap((line, place) => (line ? { line: place + 1, text: line } : []));
}
