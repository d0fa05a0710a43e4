import { invalid, type Refusal } from "./result";

export interface PageRequest {
  size: number;
  /** A page's `next` or `previous`. Without one, the newest rows. */
  cursor?: string | undefined;
  /** Allows `exportPageSize` rows. Only the exporter sets it. */
  isForExport?: true;
}

/** Rows, newest first, with a cursor to the older page and to the newer one where they exist. */
export interface Page<T> {
  rows: T[];
  next: string | null;
  previous: string | null;
  /** Set when a text search stopped early: where it stopped, and the cursor to continue from. */
  cutOff?: { at: number; cursor: string };
  /** Set on an export's first page if the export would have to read more than `maxExportRows`. */
  isTooLong?: true;
}

export const maxPageSize = 200;
/** About a megabyte of orders in memory, and 25 calls to D1 for 50,000 of them. */
export const exportPageSize = 2000;
/** 500 pages, which is half of the calls that a request may make to D1. They also just fit on one sheet. */
export const maxExportRows = 1_000_000;

export const badCursor: Refusal = invalid(
  "cursor",
  "That page link is not valid. Start from the first page.",
);

/** How many rows one page of an admin's search looks through for free text. It keeps a search under 2,000 rows read. */
export const searchWindowRows = 500;
