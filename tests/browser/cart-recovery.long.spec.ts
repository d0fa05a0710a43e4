import type { Page } from "@playwright/test";
import { LOT, numberOf, PAY, PHONE, paste, storedCart } from "./support/cart";
import { expect, expectAccessible, type Person, test } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";
import { gotoLive } from "./support/open-live";
import { signIn } from "./support/sign-in";
import { expectUncovered } from "./support/uncovered";

const NOT_THROUGH = "Your last payment has not gone through";

const listOf = (...places: number[]): string => places.map((place) => `${numberOf(place)} 1gb`).join("\n");
const longList = (count: number): string => listOf(...Array.from({ length: count }, (_, place) => place));
const ready = (page: Page, count: string) => page.getByRole("region", { name: `${count} ready` });

async function pasteAtHome(page: Page, text: string): Promise<void> {
  await gotoLive(page, "/home");
  await paste(page, text);
}

/** `fill` enters a long text line by line, which takes many seconds. */
async function fillAtOnce(page: Page, text: string): Promise<void> {
  await page.getByLabel("Paste orders").evaluate((box: HTMLTextAreaElement, value) => {
    box.value = value;
  }, text);
}

async function openCart(agent: Person, ...places: number[]): Promise<Page> {
  const page = await agent.open(undefined, PHONE);
  await pasteAtHome(page, listOf(...places));
  await expect(ready(page, `${places.length} bundles`)).toBeVisible();
  return page;
}

/** Presses Pay and cuts its request off. The function that it gives lets that request reach the shop late. */
async function payIntoThinAir(page: Page): Promise<() => Promise<unknown>> {
  await page.route(/cart\.data/, (route) => route.abort(), { times: 1 });
  const sent = page.waitForRequest((request) => request.method() === "POST");
  const multipart = await page
    .getByRole("button", PAY)
    .evaluate((button: HTMLButtonElement) => Object.fromEntries(new FormData(button.form)));
  await page.getByRole("button", PAY).tap();
  await sent;
  await expect(page.getByText(NOT_THROUGH)).toBeVisible();
  return () => page.request.post("/home/cart", { multipart, maxRedirects: 0 });
}

async function receiversOf(agent: Person): Promise<string[]> {
  return (await agent.api.get("/order/allorders")).map((order) => order.receiver).sort();
}

test("a payment that arrives late takes its rows out of the edited cart", async ({
  person,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 50 });
  const page = await openCart(agent, 1, 2);
  const arrive = await payIntoThinAir(page);
  await expectAccessible(page);
  await page.getByLabel("Paste orders").fill(listOf(3, 4, 5));
  await page.getByRole("button", { name: "Add to cart" }).tap();
  await expect(ready(page, "5 bundles")).toBeVisible();

  await arrive();
  await expect(page.getByText("for 2 bundles went through")).toBeVisible();
  await expect(ready(page, "3 bundles")).toBeVisible();
  await expect(page.getByText(NOT_THROUGH)).toHaveCount(0);
  await page.getByRole("button", PAY).tap();
  await expect(page).toHaveURL(LOT);
  expect(await receiversOf(agent)).toEqual([1, 2, 3, 4, 5].map(numberOf));
  await expectBalancedBooks();
});

test("a list that is emptied, pasted again and paid in a second tab is bought once", async ({ person }) => {
  const agent = await person("Agent", { cedis: 50 });
  const page = await openCart(agent, 1, 2);
  const arrive = await payIntoThinAir(page);
  await page.getByRole("button", { name: "Empty cart" }).tap();
  await page.getByRole("button", { name: "Remove every row" }).tap();
  await expect(page.getByRole("button", { name: "Check list" })).toBeVisible();

  const second = await page.context().newPage();
  await pasteAtHome(second, listOf(1, 2));
  await expect(ready(page, "2 bundles")).toBeVisible();
  await expect(second.getByRole("button", PAY)).toBeEnabled();
  await second.getByRole("button", PAY).tap();
  await expect(second).toHaveURL(LOT);
  await expect(page.getByRole("button", PAY)).toHaveCount(0);
  await arrive();
  expect(await receiversOf(agent)).toEqual([1, 2].map(numberOf));
});

test("while the shop cannot be asked, the cart says so and offers no Pay", async ({ person }) => {
  const agent = await person("Agent", { cedis: 9 });
  const page = await openCart(agent, 1, 2);
  await page.route(/cart\.data/, async (route) => {
    if (route.request().method() !== "POST") return route.fallback();
    await route.fetch();
    await route.fulfill({ status: 502, body: "Bad gateway" });
  });
  await page.getByRole("button", PAY).tap();
  await expect(page.getByText("We do not know yet whether your payment went through.")).toBeVisible();
  await expect(page.getByRole("button", PAY)).toHaveCount(0);
  await page.unrouteAll();

  await pasteAtHome(page, listOf(3, 4, 5));
  await expect(page.getByText("for 2 bundles went through")).toBeVisible();
  await expect(ready(page, "3 bundles")).toBeVisible();
  expect(await receiversOf(agent)).toEqual([1, 2].map(numberOf));
});

test("a new paste waits, through a reload, to be added, to replace the cart or to be discarded", async ({
  person,
}) => {
  const agent = await person("Agent", { cedis: 50 });
  const page = await openCart(agent, 1, 2);
  await pasteAtHome(page, listOf(3, 4, 5));
  await page.getByRole("button", { name: "Discard the new list" }).tap();
  await expect(page.getByRole("button", { name: /^Pay GH₵\s9\.00/ })).toBeEnabled();

  await pasteAtHome(page, listOf(3, 4, 5));
  await expect(page.getByRole("heading", { name: "Add or replace?" })).toBeVisible();
  await page.reload();
  await expect(ready(page, "2 bundles")).toBeVisible();
  await expect(page.getByRole("button", PAY)).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Replace with the new list" }).tap();
  await page.getByRole("button", { name: /^Pay GH₵\s13\.50/ }).tap();
  await expect(page).toHaveURL(LOT);
  expect(await receiversOf(agent)).toEqual([3, 4, 5].map(numberOf));
});

test("an ended session leaves the cart for the same user only", async ({ person }) => {
  const [agent, other] = [await person("Agent", { cedis: 50 }), await person("Agent")];
  const page = await openCart(agent, 1, 2);
  await page.context().clearCookies();
  await page.getByRole("button", PAY).tap();
  await expect(
    page.getByText("Your session has ended, so your last step was not carried out."),
  ).toBeVisible();
  await signIn(page, agent);
  await expect(page).toHaveURL("/home/cart");
  await expect(ready(page, "2 bundles")).toBeVisible();
  expect(await receiversOf(agent)).toEqual([]);

  await page.context().clearCookies({ name: "session" });
  await page.goto("/home/cart");
  await expect(page.getByText("Your session has ended. Please sign in again.")).toBeVisible();
  await signIn(page, other);
  await expect(page.getByRole("button", { name: "Check list" })).toBeVisible();
  await expect.poll(() => storedCart(page)).toBeNull();
});

test("a list that is pasted after the session has ended comes back for the same user only", async ({
  person,
}) => {
  const [agent, other] = [await person("Agent"), await person("Agent")];
  const page = await agent.open(undefined, PHONE);
  const box = page.getByLabel("Paste orders");
  await gotoLive(page, "/home");
  await page.context().clearCookies();
  await paste(page, listOf(1, 2));
  await expect(page.getByText("Your session has ended")).toBeVisible();
  await page.reload();
  await signIn(page, agent);
  await expect(box).toHaveValue(listOf(1, 2));
  await page.getByRole("button", { name: "Check" }).tap();
  await expect(ready(page, "2 bundles")).toBeVisible();

  async function addTooLate(signsIn: Person): Promise<void> {
    // A page that is still catching up would find the session gone before the tap. The cart is priced
    // first, and only the catching up names its routes.
    await page.goto("/home/cart", { waitUntil: "commit" });
    await page.waitForEvent("requestfinished", (request) => request.url().includes("_routes="));
    await expect(ready(page, "2 bundles")).toBeVisible();
    await box.fill(listOf(3));
    await page.getByLabel("Network, where").selectOption("Telecel");
    await page.context().clearCookies();
    await page.getByRole("button", { name: "Add to cart" }).tap();
    await signIn(page, signsIn);
    await expect(box).toBeVisible();
  }
  await addTooLate(agent);
  await expect(ready(page, "2 bundles")).toBeVisible();
  await expect(box).toHaveValue(listOf(3));
  await expect(page.getByLabel("Network, where")).toHaveValue("Telecel");
  await addTooLate(other);
  await expect.poll(() => page.evaluate(() => sessionStorage.getItem("unsent-list"))).toBeNull();
  await expect(box).toHaveValue("");
});

test("midnight keeps the cart and leads back to it", async ({ person }) => {
  const agent = await person("Agent", { cedis: 50 });
  const page = await openCart(agent, 1, 2);
  await page.clock.install();
  await gotoLive(page, "/home/cart");
  await expect(async () => {
    await page.clock.fastForward("24:00:00");
    await expect(page.getByText("Sessions end at midnight.")).toBeVisible({ timeout: 5000 });
  }).toPass();
  await signIn(page, agent);
  await expect(ready(page, "2 bundles")).toBeVisible();
});

test("a link opened while signed out is reached through registration", async ({ page }) => {
  const serial = String(Date.now()).slice(-7);
  await page.goto("/home/my-transactions?search=MTN");
  await expect(page.getByText("Sign in to open that page.")).toBeVisible();
  await page.getByRole("link", { name: "Create Account" }).click();
  await page.getByLabel("Username").fill(`ama${serial}`);
  await page.getByLabel("Phone Number").fill(`055${serial}`);
  await page.getByLabel("Email address").fill(`ama${serial}@example.com`);
  await page.getByLabel("Password", { exact: true }).fill("a long password");
  await page.getByLabel("Confirm Password").fill("a long password");
  await page.getByRole("button", { name: "Create Account" }).click();
  await expect(page).toHaveURL("/home/my-transactions?search=MTN");
});

test("a browser that stores nothing can still pay for a list", async ({ person }) => {
  const agent = await person("Agent", { cedis: 9 });
  const page = await agent.open(undefined, PHONE);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("No room");
    };
  });
  await pasteAtHome(page, listOf(1, 2));
  await expect(page.getByText("This browser does not let us keep a cart")).toBeVisible();
  await loseNextReply(page);
  await page.getByRole("button", PAY).tap();
  await expect(page).toHaveURL(LOT);
});

test("without scripts, a lost reply followed by reload or Back buys once", async ({ person }) => {
  const agent = await person("Agent", { cedis: 50 });
  const page = await agent.open("/home", { javaScriptEnabled: false });
  async function check(...places: number[]): Promise<void> {
    await page.getByLabel("Paste orders").fill(listOf(...places));
    await page.getByRole("button", { name: "Check" }).click();
  }
  async function payAndLoseReply(): Promise<void> {
    await loseNextReply(page);
    await page.getByRole("button", PAY).click();
    await expect(page).toHaveURL(/^chrome-error/);
  }
  await check(1, 2);
  await payAndLoseReply();
  await page.goBack();
  await check(1, 2);
  await expect(page.getByText("for 2 bundles went through")).toBeVisible();

  // The buyer has now seen that purchase, so the same list is a new one.
  await page.goto("/home");
  await check(1, 2);
  await expect(page.getByText("You already bought this whole list")).toBeVisible();
  await payAndLoseReply();
  await page.reload();
  await expect(page).toHaveURL(LOT);
  expect(await receiversOf(agent)).toEqual([1, 1, 2, 2].map(numberOf));
});

test("without scripts, Pay follows a corrected list, and paid rows stay out of it", async ({ person }) => {
  const agent = await person("Agent", { cedis: 50 });
  const page = await agent.open("/home/cart", { ...PHONE, javaScriptEnabled: false });
  const [box, check] = [page.getByLabel("Paste orders"), page.getByRole("button", { name: "Check list" })];
  await box.fill(listOf(1, 2));
  await check.click();
  await box.fill(listOf(1, 3));
  await page.getByRole("button", PAY).click();
  await expectUncovered(page.getByText("Nothing was bought, because you changed the list."));
  await loseNextReply(page);
  await page.getByRole("button", PAY).click();
  await expect(page).toHaveURL(/^chrome-error/);

  await expect(() => page.goto("/home/cart")).toPass();
  await box.fill(listOf(1, 3, 4));
  await check.click();
  await expect(ready(page, "1 bundle")).toBeVisible();
  await box.fill(listOf(1, 3, 4, 5));
  await check.click();
  await expect(ready(page, "2 bundles")).toBeVisible();
  await page.getByRole("button", PAY).click();
  await expect(page).toHaveURL(LOT);
  expect(await receiversOf(agent)).toEqual([1, 3, 4, 5].map(numberOf));
});

test("a list that is pasted before scripts arrive still asks about the cart", async ({ person }) => {
  const page = await (await person("Agent")).open(undefined, PHONE);
  async function pasteEarly(text: string): Promise<void> {
    await page.route(/\/assets\/.*\.js/, (route) => route.abort());
    await page.goto("/home");
    await page.getByLabel("Paste orders").fill(text);
    await page.unrouteAll();
    await page.getByRole("button", { name: "Check" }).tap();
  }
  await pasteEarly(listOf(1, 2));
  await expect(page.getByRole("button", { name: "Empty cart" })).toBeVisible();
  await pasteEarly(listOf(3, 4, 5));
  await page.getByRole("button", { name: "Add the new list" }).tap();
  await expect(ready(page, "5 bundles")).toBeVisible();
});

for (const javaScriptEnabled of [true, false]) {
  test(`a refused paste is seen and keeps its text, ${javaScriptEnabled ? "with" : "without"} scripts`, async ({
    person,
  }) => {
    const page = await (await person("Agent")).open(undefined, { ...PHONE, javaScriptEnabled });
    const refused = {
      "No order was found.": "Good morning\nAny orders?",
      "A list can hold at most 2,000 orders.": longList(2001),
      "A list can be at most 1 MB.": `${"x".repeat(60_000)}\n`.repeat(18),
    };
    for (const path of ["/home", "/home/cart"]) {
      for (const [message, text] of Object.entries(refused)) {
        await (javaScriptEnabled ? gotoLive(page, path) : page.goto(path));
        await fillAtOnce(page, text);
        await page.getByRole("button", { name: /^Check/ }).click();
        await expectUncovered(page.getByText(message));
        expect((await page.getByLabel("Paste orders").inputValue()) === text).toBe(true);
      }
    }
  });
}

test("a paste refused under a long cart is seen, and its text goes once it is corrected", async ({
  person,
}) => {
  const page = await openCart(await person("Agent"), ...Array.from({ length: 40 }, (_, place) => place));
  const box = page.getByLabel("Paste orders");
  await fillAtOnce(page, longList(1990));
  await page.getByRole("button", { name: "Add to cart" }).tap();
  await expectUncovered(page.getByText("so 40 rows and 1,990 more do not fit."));
  await box.fill(listOf(50, 51));
  await page.getByRole("button", { name: "Add to cart" }).tap();
  await expect(ready(page, "42 bundles")).toBeVisible();
  await expect(box).toHaveValue("");
});
