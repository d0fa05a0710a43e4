/** What a column holds decides how each format keeps it from being misread. */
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

/** The rows of a sheet, as many at a time as should be in memory. */
export type Batches<Row> = AsyncIterable<readonly Row[]> | Iterable<readonly Row[]>;
