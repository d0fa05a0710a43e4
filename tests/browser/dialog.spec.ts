import { expect, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

const RADIX = /dialog-modality/;

test("Radix takes over a dialog without disturbing typing, and then keeps the focus in it", async ({
  person,
}) => {
  const page = await openLive(await person(), "/home/buy/mtn");
  const held = [];
  await page.route(RADIX, (route) => held.push(route));
  const receiver = page.getByLabel("Receiver");
  const pageBehind = page.getByRole("heading", { name: "Buy a bundle" });
  await receiver.pressSequentially("024");
  await expect(pageBehind).toHaveCount(1);
  await expect.poll(() => held).toHaveLength(1);
  await held[0].continue();
  await expect(pageBehind).toHaveCount(0);
  await page.keyboard.type("1");
  await expect(receiver).toHaveValue("0241");

  await page.getByRole("link", { name: "Topup", includeHidden: true }).first().focus();
  await expect(page.getByRole("heading", { name: "BUY HERE" })).toBeFocused();
  const close = page.getByRole("link", { name: "Close" });
  await close.press("Shift+Tab");
  await expect(page.getByRole("dialog").locator(":focus")).not.toHaveText("Close");
  await page.keyboard.press("Tab");
  await expect(close).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(pageBehind).toHaveCount(1);
});

test("a dialog works when Radix cannot be fetched", async ({ person }) => {
  const page = await openLive(await person(), "/home");
  await page.route(RADIX, (route) => route.abort());
  const card = page.getByRole("link", { name: /^MTN/ });
  await Promise.all([page.waitForEvent("requestfailed", (one) => RADIX.test(one.url())), card.click()]);
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByLabel("Receiver").fill("0241234567");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Confirm purchase" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL("/home");
  await expect(card).toBeFocused();
});
