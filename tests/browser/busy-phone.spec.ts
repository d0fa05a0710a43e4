import { expect, test } from "./support/fixtures";
import { controlDrawing } from "./support/hold-drawing";
import { gotoLive, openLive } from "./support/open-live";

const isPost = (request) => request.method() === "POST";

/** Sends a form and lets its whole navigation end before any of it is drawn. */
async function sendUndrawn(page, drawing, button) {
  const placeKey = () => page.evaluate(() => window.__remixRouter.state.location.key);
  const before = await placeKey();
  await drawing.hold();
  await button.click();
  await expect.poll(placeKey).not.toBe(before);
  await drawing.resume();
}

test("a page that is tapped while its scripts start still comes alive", async ({ person, fund }) => {
  const buyer = await person();
  const page = await buyer.open();
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  await page.addInitScript(() => {
    const { addEventListener } = document;
    document.addEventListener = (type, ...rest) => {
      // React has begun to listen.
      if (type === "mousedown") queueMicrotask(() => document.body.dispatchEvent(new MouseEvent(type)));
      addEventListener.call(document, type, ...rest);
    };
  });
  await page.goto("/home/topup");
  await fund(buyer, 12.34);
  await expect(page.getByRole("main").getByText(/12\.34/)).toBeVisible();
  expect(errors).toEqual([]);
});

test("a live update that falls due during a send does not cost the send its message", async ({
  person,
  fund,
}) => {
  const payer = await person();
  const page = await payer.open();
  const drawing = await controlDrawing(page);
  await page.clock.install();
  const socket = page.waitForEvent("websocket");
  await gotoLive(page, "/home/topup?claim");
  await page.getByLabel("Exact amount sent").fill("60");
  await page.getByLabel("Transaction ID").fill(`9${payer.phone}`);
  // The clock runs on while it is being paused, and cannot be paused in its past.
  await expect(async () => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000)).toPass();
  const news = (await socket).waitForEvent("framereceived", ({ payload }) => payload !== "pong");
  await Promise.all([news, fund(payer, 1)]);
  await expect(page.getByRole("dialog")).toBeVisible();

  // The shop has given out the message, and the update falls due before the page has it.
  let loads = 0;
  await page.route(/\.data/, async (route) => {
    if (isPost(route.request()) || ++loads > 1) return route.continue();
    const response = await route.fetch();
    await page.clock.runFor(1000);
    await route.fulfill({ response });
  });
  await sendUndrawn(page, drawing, page.getByRole("button", { name: "Claim it" }));
  await expect(page.getByText(/Recharge request submitted successfully/)).toBeVisible();
});

test("a product that is saved before any of the save is drawn has no unsaved changes", async ({ person }) => {
  const page = await (await person("Admin")).open();
  const drawing = await controlDrawing(page);
  await gotoLive(page, "/admin/products?network=telecel");
  for (const note of ["Slow today", ""]) {
    await page.getByLabel("Note").fill(note);
    await expect(page.getByText("Unsaved changes")).toBeVisible();
    await sendUndrawn(page, drawing, page.getByRole("button", { name: "Save Changes" }));
    await expect(page.getByText("Unsaved changes")).toBeHidden();
  }
});

test("a send that ends before any of it is drawn leaves its form clean and ready", async ({ person }) => {
  const page = await (await person("Admin")).open();
  const drawing = await controlDrawing(page);
  await gotoLive(page, "/admin/momo");
  const account = page.getByRole("form", { name: "Telecel account" });
  for (const cedis of ["31.00", "32.00"]) {
    await account.getByLabel("True Telecel balance").fill(cedis);
    await sendUndrawn(page, drawing, account.getByRole("button"));
    await expect(account).toContainText(cedis);
    await expect(account.getByLabel("True Telecel balance")).toHaveValue("");
  }
});

test("a new Telegram link outlasts a live update", async ({ person }) => {
  const user = await person();
  const page = await openLive(user, "/home/user-details");
  await page.getByRole("button", { name: "Link Telegram" }).click();
  await expect(page.getByRole("link", { name: "Open Telegram" })).toBeVisible();
  await user.api.put("/user/update-profile", { username: `new-${user.username}` });
  await expect(page.getByLabel("Username")).toHaveValue(`new-${user.username}`);
  await expect(page.getByRole("link", { name: "Open Telegram" })).toBeVisible();
});

test("a message on the Suppliers page outlasts the check of their balances", async ({ person }) => {
  const page = await (await person("Admin")).open();
  const checks = [];
  await page.route(/\.data/, (route) =>
    route.request().postData()?.includes("deed=check") ? checks.push(route) : route.continue(),
  );
  await page.goto("/admin/suppliers");
  await expect(page.getByRole("button", { name: "Check now" }).first()).toHaveAttribute("aria-busy");
  await page.getByRole("link", { name: "Warn me below" }).first().click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Warning saved")).toBeVisible();

  for (const check of checks) await check.continue();
  await expect(page.getByText("Balance not read yet")).toHaveCount(0);
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  await expect(page.getByText("Warning saved")).toBeVisible();
});
