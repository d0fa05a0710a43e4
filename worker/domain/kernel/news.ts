/** The record that each kind of news carries. Each feature adds its own kinds to this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging, so that core knows no feature
export interface NewsRecords {}

/** Records as they stand after a commit, on their way to open pages. */
export type News = {
  [Kind in keyof NewsRecords]: { kind: Kind; records: NewsRecords[Kind][] };
}[keyof NewsRecords];
