import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { expect, type Person, test } from "./support/fixtures";

const STREAM_MS = 30_000;
const ORDERS_A_SECOND = 20;

const order = (buyer: Person, receiver = "0240000011") =>
  buyer.api.post<{ reference: string }>("/order/create", { network: "MTN", offer: "1GB", receiver });

/** Counts what the page sends and receives from now on: requests with their headers, and socket messages. */
function meter(page: Page) {
  const used = { refetches: 0, manifests: 0, httpBytes: 0, socketBytes: 0 };
  page.on("requestfinished", async (request) => {
    if (request.url().includes(".data")) used.refetches++;
    if (request.url().includes("__manifest")) used.manifests++;
    const sizes = await request.sizes().catch(() => ({}));
    used.httpBytes += Object.values(sizes).reduce((sum, size) => sum + size, 0);
  });
  page.on("websocket", (socket) => {
    const count = ({ payload }) => (used.socketBytes += Buffer.byteLength(payload));
    socket.on("framereceived", count).on("framesent", count);
  });
  return used;
}

test("under 20 orders a second, only a page that shows orders refetches, once in five seconds", async ({
  person,
}) => {
  const admin = await person("Admin");
  const buyers = [await person("Agent", { cedis: 5000 }), await person("Agent", { cedis: 5000 })];
  const meters = {};
  for (const path of ["/admin/orders", "/admin/extras"]) {
    const page = await admin.open();
    meters[path] = meter(page);
    await page.goto(path, { waitUntil: "networkidle" });
  }
  for (const used of Object.values(meters)) for (const name in used) used[name] = 0;

  const startedAt = Date.now();
  const placed = [];
  for (let count = 0; count < (STREAM_MS / 1000) * ORDERS_A_SECOND; count++) {
    await pause(startedAt + (count * 1000) / ORDERS_A_SECOND - Date.now());
    placed.push(order(buyers[count % 2], `024${String(count).padStart(7, "0")}`));
  }
  await Promise.all(placed);
  const seconds = (Date.now() - startedAt) / 1000;

  const anHour = (bytes: number) => `${((bytes / seconds) * 0.0036).toFixed(2)} MB`;
  for (const [path, used] of Object.entries(meters)) {
    console.log(
      `${path}, ${(placed.length / seconds).toFixed(1)} orders a second: ${used.refetches} refetches and ${used.manifests} manifests in ${seconds} s; an hour, ${anHour(used.httpBytes)} of requests and ${anHour(used.socketBytes)} on the socket`,
    );
    expect.soft(used.manifests).toBe(0);
    expect.soft(used.socketBytes / seconds).toBeLessThan(100);
  }
  expect(meters["/admin/orders"].refetches).toBeGreaterThan(2);
  expect(meters["/admin/orders"].refetches).toBeLessThanOrEqual(1 + seconds / 5);
  expect(meters["/admin/extras"].refetches).toBe(0);
});
