// Shows the offline page when a page cannot be reached. It stores nothing else, and never holds a form.
const OFFLINE_PAGE = "/offline";
// A browser fetches the offline page again only when this file changes, so raise the number with that page.
const CACHE = "offline-2";

self.addEventListener("install", (event) => {
  // Where a browser can, it sends scripts, data and images straight to the network, without waking this worker.
  const direct = ["cors", "no-cors", "same-origin"].map((requestMode) => ({
    condition: { requestMode },
    source: "network",
  }));
  event.addRoutes?.(direct).catch(() => undefined);
  event.waitUntil(caches.open(CACHE).then((cache) => cache.add(OFFLINE_PAGE)));
  self.skipWaiting();
});

self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(openPage(event));
});

async function activate() {
  // The page's request then starts while this worker wakes, and not after.
  await self.registration.navigationPreload?.enable();
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
}

async function openPage({ preloadResponse, request }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await caches.match(OFFLINE_PAGE)) ?? Response.error();
  }
}
