/** Long enough for a page to fetch what it loads on demand, so that the two do not share a slow line. */
const DELAY_MS = 5000;

/** Registers the service worker. If that fails, the browser's own offline page shows instead. */
export function keepOfflinePage(): void {
  setTimeout(() => navigator.serviceWorker?.register("/service-worker.js").catch(() => undefined), DELAY_MS);
}
