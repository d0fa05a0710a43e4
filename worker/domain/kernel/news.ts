/** Records as they stand after a commit, on their way to open pages. It is plain data, so that it can reach a Durable Object. */
export interface News {
  kind: string;
  records: readonly unknown[];
}

export interface NewsType<Item> {
  /** News of these records, or none if there are none. */
  of(records: readonly Item[]): News[];
  /** The records that the news carries, or none if it is of another kind. */
  recordsIn(news: News): readonly Item[];
}

/** `office/live` says which pages each kind makes stale, and `worker/api/live` which messages it becomes. */
export function defineNews<Item>(kind: string): NewsType<Item> {
  return {
    of: (records) => (records.length > 0 ? [{ kind, records }] : []),
    recordsIn: (news) => (news.kind === kind ? (news.records as Item[]) : []),
  };
}
