import { type Refusal, refuse } from "#values/result";

/**
 * A supplier's export of 2,000 rows and 25 columns is 50,000 cells and about 3 MB unpacked. Colouring a column
 * cell by cell down to row 65,536 adds 3 MB more. The `limits` benchmark shows what these cost at most.
 */
export const listLimits = {
  /** Counts only the parts that are read. Pictures and the rest of a hidden sheet are never unpacked. */
  unpackedBytes: 10 * 1024 * 1024,
  /** The files inside the zip. */
  parts: 1000,
  sheets: 100,
  /** Rows with content, hidden or not. */
  rows: 20_000,
  cells: 150_000,
  /** Visible text. A shared or merged text counts once for each cell that shows it. */
  characters: 1_000_000,
  /** Text held in memory while reading, visible or not. A shared text counts once. */
  storedCharacters: 2_000_000,
  /** Shared strings, and the runs of formatting in any text. */
  texts: 100_000,
  /** The area of the merged ranges, as far as the last row and column that hold something. */
  mergedCells: 150_000,
  styles: 100_000,
};
export type WorkbookLimits = typeof listLimits;

/** The `import-users` command runs on the owner's computer, not in a Worker, and its file is ten times as large. */
export const importLimits: WorkbookLimits = {
  ...listLimits,
  unpackedBytes: 100 * 1024 * 1024,
  rows: 500_000,
  cells: 2_000_000,
  characters: 30_000_000,
  storedCharacters: 30_000_000,
  texts: 4_000_000,
  mergedCells: 2_000_000,
};

/** Counts an amount against one of the limits, and throws `OverLimit` once it is passed. */
export type LimitCounter = (what: keyof WorkbookLimits, amount?: number) => void;

/** Thrown to stop the reading from deep inside a parser's callbacks. */
export class OverLimit extends Error {
  get refusal(): Refusal {
    const advice = "Copy the list into a new workbook, or save it as CSV.";
    return refuse("too_large", `This spreadsheet has more than ${this.message}. ${advice}`, "file");
  }
}

const nouns = {
  parts: "parts",
  sheets: "sheets",
  rows: "rows",
  cells: "cells",
  characters: "characters",
  storedCharacters: "characters, hidden ones included",
  texts: "pieces of text",
  mergedCells: "merged cells",
  styles: "styles",
};

export function counterFor(limits: WorkbookLimits): LimitCounter {
  const left = { ...limits };
  return (what, amount = 1) => {
    left[what] -= amount;
    if (left[what] >= 0) return;
    if (what === "unpackedBytes") throw new OverLimit(`${limits[what] / 1024 / 1024} MB once unpacked`);
    throw new OverLimit(`${limits[what].toLocaleString("en")} ${nouns[what]}`);
  };
}
