export interface PageRequest {
  size: number;
  /** A page's `next` or `previous`. Without one, the newest rows. */
  cursor?: string | undefined;
}

/** Rows, newest first, with a cursor to the older page and to the newer one where they exist. */
export interface Page<T> {
  rows: T[];
  next: string | null;
  previous: string | null;
}

export const maxPageSize = 200;

/** How far back an admin's free-text search looks. It keeps a search under 2,000 rows read. */
export const searchWindowRows = 500;
