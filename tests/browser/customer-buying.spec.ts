import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

const CONFIRM = "/home/buy/mtn?offer=2GB&receiver=0241234567&step=confirm";
const PAY = { name: /^Pay GH₵\s10\.00$/ };

test("signing in, topping up and buying work without JavaScript", async ({
  browser,
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const user = await person();
  const page = await browser.newPage({ javaScriptEnabled: false, reducedMotion: "reduce" });
  await page.goto("/");
  await page.getByLabel("Phone Number").fill(user.phone);
  await page.getByLabel("Password").fill(user.password);
  await page.getByRole("button", { name: "Sign in" }).click();

  await page.getByRole("link", { name: "Topup" }).click();
  await page.getByLabel("Amount").fill("49.99");
  await page.getByRole("button", { name: "Pay" }).click();
  await expect(page.getByRole("alert")).toHaveText("Please enter an amount of at least 50.00");
  await expect(page.getByLabel("Amount")).toHaveValue("49.99");
  await page.getByLabel("Amount").fill("60.50");
  await page.getByRole("button", { name: "Pay" }).click();
  const notice = await page.getByRole("dialog", { name: "PAYMENT NOTICE" }).textContent();
  await page.getByRole("button", { name: "I have paid" }).click();
  await expect(page.getByRole("status")).toContainText("Recharge request submitted successfully.");
  const [topUp] = await user.api.get("/recharge");
  expect(notice).toContain(topUp.rechargeId);
  await adminApi.put(`/recharge/${topUp._id}/approve`);

  await page.getByRole("link", { name: "Buy Bundle" }).click();
  await page.getByRole("link", { name: /^MTN/ }).click();
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByLabel("Receiver").fill("02412345678");
  await page.getByRole("button", { name: "Pay with wallet" }).click();
  await expect(page.getByLabel("Receiver")).toHaveAccessibleDescription(/this one has 11/);
  await page.getByLabel("Receiver").fill("+233 24 123 4567");
  await page.getByRole("button", { name: "Pay with wallet" }).click();
  await page.getByRole("button", PAY).click();

  await expect(page.getByRole("row", { name: /0241234567/ })).toContainText("Pending");
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 50.5 });
  await expectBalancedBooks();
  await page.close();
});

test("a purchase is confirmed, placed once on a double tap, and followed live on its receipt", async ({
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 20 });
  const page = await openLive(agent, "/home");
  await page.getByRole("link", { name: /^MTN/ }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button", { name: "Pay with wallet" })).toBeDisabled();
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByLabel("Receiver").fill("020 123 4567");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Pay with wallet" }).click();

  await expect(dialog).toContainText("Receiver020 123 4567BundleMTN 2GBTotalGH₵ 9.00Balance afterGH₵ 11.00");
  await expect(dialog).toContainText("usually on Telecel");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: /^Pay GH₵/ }).dblclick();
  await expect(page.getByText("Order placed successfully!")).toBeVisible();
  await expectAccessible(page);

  const orders = await agent.api.get("/order/allorders");
  expect(orders).toHaveLength(1);
  const [{ _id, reference }] = orders;
  await page.getByRole("link", { name: reference }).click();
  await expect(page.getByText("It has not been delivered yet.")).toBeVisible();
  await adminApi.put(`/order/update-status/${_id}`, { status: "rejected", reason: "<i>Wrong network</i>" });
  await expect(page.getByText("GH₵ 9.00 was returned to your wallet.")).toBeVisible();
  await expect(page.getByText("<i>Wrong network</i>")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Buy again" }).click();
  await expect(page.getByLabel("Offer")).toHaveValue("2GB");
  await expect(page.getByLabel("Receiver")).toHaveValue("0201234567");

  const stranger = await (await person()).open(`/home/orders/${reference}`);
  await expect(stranger.getByRole("heading", { name: "Page not found" })).toBeVisible();
  await expectBalancedBooks();
});

test("the buy dialog works by keyboard and forgets its fields on closing", async ({ person }) => {
  const page = await openLive(await person(), "/home");
  const card = page.getByRole("link", { name: /^Telecel/ });
  await card.press("Enter");
  await expect(page.getByRole("heading", { name: "BUY HERE" })).toBeFocused();
  for (const _stop of ["Close", "Offer", "Receiver"]) await page.keyboard.press("Tab");
  await page.keyboard.type("0201");
  await expect(page.getByLabel("Receiver")).toHaveValue("0201");
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL("/home");
  await expect(card).toBeFocused();
  await card.press("Enter");
  await expect(page.getByLabel("Receiver")).toHaveValue("");
});

test("a tap outside closes a dialog, unless it is the second half of a double tap", async ({ person }) => {
  const page = await openLive(await person(), "/home/buy/mtn");
  await page.mouse.move(180, 20);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByLabel("Receiver").fill("0241234567");
  await page.getByRole("button", { name: "Pay with wallet" }).click();
  await expect(page.getByRole("dialog", { name: "Confirm purchase" })).toBeVisible();
  await page.mouse.click(180, 20);
  await expect(page).toHaveURL("/home");
});

test("a price that changed after it was shown must be confirmed again", async ({ person, shop }) => {
  const user = await person("Agent", { cedis: 20 });
  const page = await openLive(user, CONFIRM);
  const database = await shop.database();
  await database.prepare("update users set level = 'Customer' where id = ?").bind(user.id).run();

  await page.getByRole("button", { name: /^Pay GH₵\s9\.00$/ }).click();
  await expect(page.getByRole("alert")).toHaveText("The price is now GH₵ 10.00. Please confirm again.");
  expect(await user.api.get("/order/allorders")).toEqual([]);
  await expect(page.getByRole("button", PAY)).toBeDisabled();
  await page.getByRole("checkbox", { name: /^I accept the new price of GH₵\s10\.00$/ }).check();
  await page.getByRole("button", PAY).click();
  await expect(page).toHaveURL("/home/my-transactions");
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 10 });
});

test("a buyer is told when the offer that they chose is no longer on sale", async ({ person }) => {
  const page = await openLive(await person(), CONFIRM.replace("2GB", "77GB"));
  await expect(page.getByRole("button", { name: "Pay with wallet" })).toBeDisabled();
  await expect(page.getByRole("alert")).toHaveText("MTN has no 77GB offer on sale.");
});

test("a short wallet is offered the card or a top-up, and can pay as soon as money arrives", async ({
  person,
  fund,
}) => {
  const user = await person();
  const page = await openLive(user, CONFIRM);
  await fund(user, 9.99);
  await expect(page.getByText("Your wallet is short, but you can pay now.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Top up wallet" })).toBeVisible();
  await fund(user, 0.01);
  await expect(page.getByRole("button", PAY)).toBeEnabled();
});

test("a page opened with no connection waits for it, and says so", async ({ person }) => {
  const page = await openLive(await person(), "/home");
  await page.context().setOffline(true);
  await page.getByRole("link", { name: "Transactions" }).click();
  await expect(page.getByRole("alert")).toContainText("No connection");
  await expect(page.getByRole("heading", { name: "Buy a bundle" })).toBeVisible();
  await page.context().setOffline(false);
  await expect(page.getByText("No records found")).toBeVisible();
});

test("a top-up clears its amount, and its outcome arrives without disturbing typing", async ({
  person,
  adminApi,
}) => {
  const user = await person();
  const page = await openLive(user, "/home/topup");
  const amount = page.getByLabel("Amount");
  await amount.fill("49");
  await expect(page.getByRole("button", { name: "Pay" })).toBeDisabled();
  await amount.fill("1,050");
  await page.getByRole("button", { name: "Pay" }).click();
  await expect(page.getByRole("dialog", { name: "PAYMENT NOTICE" })).toContainText("GH₵ 1,050.00");
  await expectAccessible(page);
  await page.getByRole("button", { name: "I have paid" }).click();
  await expect(page.getByRole("row", { name: /1,050/ })).toContainText("Pending");
  await expect(amount).toHaveValue("");

  await amount.fill("7");
  const [{ _id }] = await user.api.get("/recharge");
  await adminApi.put(`/recharge/${_id}/approve`);
  await expect(page.getByRole("row", { name: /1,050/ })).toContainText("Approved");
  await expect(page.getByRole("region", { name: "Available balance" })).toContainText("GH₵ 1,050.00");
  await expect(amount).toHaveValue("7");
  await expect(amount).toBeFocused();
  await expectAccessible(page);

  await page.getByRole("link", { name: "GH₵ 200" }).click();
  await expect(page.getByRole("dialog", { name: "PAYMENT NOTICE" })).toContainText("GH₵ 200.00");

  const { _id: declined } = await user.api.post("/recharge", { amount: 200 });
  await adminApi.put(`/recharge/${declined}/decline`);
  await page.getByRole("button", { name: "I have paid" }).click();
  await expect(page.getByText(`Top-up ${declined} was declined.`)).toBeVisible();
});

test("transactions are paged and searched through the address", async ({ person }) => {
  const user = await person("Customer", { cedis: 50 });
  for (let last = 0; last < 7; last++) {
    await user.api.post("/order/create", { network: "MTN", offer: "1GB", receiver: `024555000${last}` });
  }
  const page = await openLive(user, "/home/my-transactions");
  const rows = page.getByRole("row", { name: /MTN/ });
  await expect(rows).toHaveCount(7);
  await page.getByLabel("Filters").check();
  await page.getByLabel("Rows per page").selectOption("5");
  await expect(rows).toHaveCount(5);
  await page.getByRole("link", { name: "Next" }).click();
  await expect(rows).toContainText(["0245550001", "0245550000"]);
  await expect(page.getByRole("button", { name: "Next" })).toBeDisabled();

  await page.getByRole("searchbox").fill("5550006");
  await expect(rows).toHaveText([/0245550006/]);
  await page.reload();
  await expect(page.getByRole("searchbox")).toHaveValue("5550006");
  await page.getByRole("searchbox").fill("100%_'");
  await page.getByRole("searchbox").press("Enter");
  await expect(page.getByText("No records found")).toBeVisible();
  await page.getByRole("link", { name: "Show all" }).click();
  await expect(rows).toHaveCount(7);
  await expect(page.getByRole("searchbox")).toHaveValue("");
});
