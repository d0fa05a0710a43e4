const GAP_MS = 2000;
let latest = { doing: "", at: 0 };

/** Prints the progress of long work every two seconds. Quick work prints nothing. */
export function showProgress(doing: string, done: number, total: number): void {
  const at = Date.now();
  if (doing === latest.doing) {
    if (at - latest.at < GAP_MS) return;
    console.error(`${doing}: ${Math.floor((100 * done) / total)}%`);
  }
  latest = { doing, at };
}
