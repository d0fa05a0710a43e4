/** A column's kind decides how each file format writes it, so that a spreadsheet does not misread it. */
export type SheetColumn<Row> = { header: string; width?: number } & (
  | { kind: "text" | "phone"; value(row: Row): string | null }
  /** `cedis` takes pesewas, and `time` an instant. */
  | { kind: "number" | "cedis" | "time"; value(row: Row): number | null }
);

export interface Sheet<Row> {
  /** The tab's name, and the start of the file's. At most 31 letters, digits and spaces. */
  name: string;
  columns: readonly SheetColumn<Row>[];
}

/** The rows of a sheet, in chunks small enough to hold in memory. */
export type RowChunks<Row> = AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>;
