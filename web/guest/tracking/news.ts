/** The answer to a poll, when the page has changed. Otherwise the answer is an empty 204. */
export interface News {
  /** Names what is shown. The page sends it back as `?seen=`. */
  version: string;
  /** Until the next poll. 0 ends them. */
  waitSeconds: number;
  title: string;
  /** HTML for the elements of these ids. */
  status: string;
  details: string;
}
