const GAP_MS = 2000;
let shownAt = Date.now();

/** Says how far long work has come, every two seconds. Quick work prints nothing. */
export function showProgress(doing: string, done: number, total: number): void {
  if (Date.now() - shownAt < GAP_MS) return;
  shownAt = Date.now();
  console.error(`${doing}: ${Math.floor((100 * done) / total)}%`);
}
