import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { refetchGapMs } from "#values/live";
import { expect, type Person, test } from "./support/fixtures";
import { gotoLive, openLive } from "./support/open-live";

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

test("MoMo texts and Needs attention get new items by themselves, and another page gets their counts", async ({
  shop,
  request,
  person,
}) => {
  const admin = await person("Admin");
  await admin.api.put("/admin/momo-balance", { account: "MTN", balance: 100 });
  const [momo, attention, other] = [
    await openLive(admin, "/admin/momo"),
    await openLive(admin, "/admin/attention"),
    await openLive(admin, "/admin/extras"),
  ];
  const used = meter(other);
  const forward = (amount: string, balance: string, id: string) =>
    request.post(`${shop.sandboxUrl}/momo/phone`, {
      form: {
        from: "MobileMoney",
        text: `Payment received for GHS ${amount} from AMA TEST Current Balance: GHS ${balance} . Available Balance: GHS ${balance}. Reference: note${id}. Transaction ID: 8000000009${id}. TRANSACTION FEE: 0.00`,
      },
    });

  await forward("700.00", "800.00", "1");
  await expect(momo.getByText("note1")).toBeVisible();
  // It follows from the same balance as the first, so one of the two is false.
  await forward("600.00", "700.00", "2");

  await expect(attention.getByText(/mobile-money message/).first()).toBeVisible();
  await expect(other.locator("summary:visible", { hasText: /Orders.*waiting/ })).toBeVisible();
  expect(used.refetches).toBe(0);
});

test("a hidden page waits, and catches up when it is shown", async ({ person }) => {
  const buyer = await person("Agent", { cedis: 20 });
  const page = await buyer.open();
  await page.clock.install();
  const socket = page.waitForEvent("websocket");
  await gotoLive(page, "/home/my-transactions");
  const used = meter(page);
  const setVisibility = (value: string) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "visibilityState", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  await setVisibility("hidden");
  const [, { reference }] = await Promise.all([(await socket).waitForEvent("framereceived"), order(buyer)]);
  await page.clock.runFor(10_000);
  // A refetch that had begun would be answered before this one.
  await page.evaluate(() => fetch("/home/my-transactions").then((reply) => reply.text()));
  expect(used.refetches).toBe(0);

  await setVisibility("visible");
  await expect(page.getByRole("link", { name: reference })).toBeVisible();
});

test("each admin page follows what it shows, whoever changes it", async ({ person }) => {
  const [admin, colleague] = [await person("Admin"), await person("Admin")];
  const buyer = await person("Agent", { cedis: 100 });
  const page = await admin.open();
  const main = page.getByRole("main");
  async function expectChange(path: string, change: () => Promise<unknown>): Promise<void> {
    await gotoLive(page, path);
    const before = await main.innerText();
    await change();
    await expect(main, path).not.toHaveText(before, { useInnerText: true });
  }
  const { reference } = await order(buyer);
  const move = (status: string) => colleague.api.put(`/order/update-status/${reference}`, { status });
  const credit = () => colleague.api.put("/user/balance", { chosenId: buyer.id, amount: 1 });

  for (const path of ["", "/orders", "/batches", "/statistics", "/profit", "/books"])
    await expectChange(`/admin${path}`, () => order(buyer));
  for (const path of ["users", `users/${buyer.id}`, "statistics"])
    await expectChange(`/admin/${path}`, credit);
  await expectChange("/admin/finance", () => buyer.api.post("/recharge", { amount: 50 }));
  await expectChange("/admin/payments", () => buyer.api.post("/recharge/checkout", { amount: 50 }));
  await expectChange(`/admin/orders/${reference}`, () => move("processing"));
  await move("completed");
  await expectChange("/admin/problems", () =>
    buyer.api.post(`/order/${reference}/problem`, { message: "No data" }),
  );
});

test("Suppliers and the dashboard follow a colleague's pause, and a balance that was read", async ({
  shop,
  request,
  person,
}) => {
  const [admin, colleague] = [await person("Admin"), await person("Admin")];
  const [dashboard, suppliers] = [await openLive(admin, "/admin"), await openLive(admin, "/admin/suppliers")];
  const other = await openLive(colleague, "/admin/suppliers");
  const press = (name: string) => other.getByRole("button", { name }).first().click();
  async function sendAirtelTigoTo(supplier: string): Promise<void> {
    await other.getByRole("link", { name: "Change AirtelTigo's route" }).click();
    await other.getByLabel("Delivered by").selectOption(supplier);
    await press("Save");
  }

  await request.post(`${shop.sandboxUrl}/datamart/balance`, { form: { balance: "7654.00" } });
  await press("Check now");
  await expect(suppliers.getByText("7,654.00")).toBeVisible();

  await sendAirtelTigoTo("hubnet");
  await press("Pause sending");
  await expect(dashboard.getByText("Sending is paused for AirtelTigo")).toBeVisible();
  await expect(suppliers.getByRole("button", { name: "Resume sending" })).toBeVisible();
  await press("Resume sending");
  await expect(dashboard.getByText("Sending is paused")).toBeHidden();

  await sendAirtelTigoTo("");
  await expect(suppliers.getByRole("button", { name: "Pause sending" })).toBeHidden();
});

test("what the sweep settles leaves an open page", async ({ shop, person }) => {
  const page = await (await person("Admin")).open();
  const database = await shop.database();
  // The sweep may come between the insert and the page's load.
  await expect(async () => {
    await database.exec(
      "insert or ignore into concerns (cause, subject, detail, created_at) values ('momo_gap', 'Telecel', 'Closed since', 0)",
    );
    await gotoLive(page, "/admin/attention");
    await expect(page.getByText("Closed since")).toBeVisible({ timeout: 500 });
  }).toPass();

  await expect(page.getByText("Closed since")).toBeHidden();
});

test("a receipt that is slow to arrive catches up with a change made on the way", async ({ person }) => {
  const [admin, buyer] = [await person("Admin"), await person("Agent", { cedis: 20 })];
  const { reference } = await order(buyer);
  const page = await openLive(buyer, "/home/my-transactions");
  await page.route(
    `**/home/orders/${reference}.data*`,
    async (route) => {
      const response = await route.fetch();
      await admin.api.put(`/order/update-status/${reference}`, { status: "processing" });
      // The delay is the case: by then the shop no longer counts the change as recent.
      await pause(refetchGapMs + 1000);
      await route.fulfill({ response });
    },
    { times: 1 },
  );

  await page.getByRole("link", { name: reference }).click();

  await expect(page).toHaveURL(new RegExp(reference));
  await expect(page.getByText("Processing").first()).toBeVisible();
});
