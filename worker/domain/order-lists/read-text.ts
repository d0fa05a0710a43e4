import { maxLotSize } from "../orders/place-orders";
import { readLines } from "./read-lines";
import { type ReadOptions, type ReadRow, toRow } from "./wanted";

export type { ReadOptions, ReadRow };

/** The orders in typed or pasted text. More rows than a lot may hold means that there were too many to read. */
export function readOrderText(text: string, options: ReadOptions): ReadRow[] {
  const lines = text
    .split(/\r\n|[\n\r\u2028\u2029\u0085]/)
    .map((line, place) => ({ line: place + 1, text: line }));
  return readLines(lines, maxLotSize).map((wanted) => toRow(wanted, options));
}
