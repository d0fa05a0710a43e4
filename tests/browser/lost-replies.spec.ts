import { expect, expectAccessible, test } from "./support/fixtures";
import { loseNextReply, loseNextRequest } from "./support/lose-reply";
import { openLive } from "./support/open-live";
import { pressInDialog } from "./support/press";

const PAY = /^Pay GH₵\s10\.00$/;
const NO_SCRIPTS = { javaScriptEnabled: false, reducedMotion: "reduce" };

async function chooseBundle(page) {
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByLabel("Receiver").fill("0241234567");
  await pressInDialog(page, "Pay with wallet");
}

/** The dialog shows the buyer's only order, and no way to pay again. */
async function expectOrderShown(page, buyer) {
  const dialog = page.getByRole("dialog", { name: "Order placed" });
  await expect(dialog).toBeVisible();
  const orders = await buyer.api.get("/order/allorders");
  expect(orders).toHaveLength(1);
  await expect(dialog).toContainText(orders[0].reference);
  await expect(dialog.getByRole("button", { name: /Pay/ })).toHaveCount(0);
}

test("a purchase whose answer is lost is found and shown, also after a reload and Back", async ({
  person,
  fund,
  expectBalancedBooks,
}) => {
  const buyer = await person("Customer", { cedis: 10 });
  const page = await openLive(buyer, "/home");
  await page.getByRole("link", { name: /^MTN/ }).click();
  await chooseBundle(page);
  await loseNextRequest(page);
  await pressInDialog(page, PAY);
  await expect(page.getByRole("alert")).toContainText("The connection was lost");
  await loseNextReply(page);
  await pressInDialog(page, PAY);
  await expectOrderShown(page, buyer);
  await expectAccessible(page);
  await page.goBack();
  await page.goForward();
  await expectOrderShown(page, buyer);
  await page.reload();
  await expectOrderShown(page, buyer);

  await fund(buyer, 10);
  await page.getByRole("link", { name: "New order" }).click();
  await chooseBundle(page);
  await expect(page.getByText("You already bought 2GB for this number")).toBeVisible();
  await pressInDialog(page, PAY);
  await expect(page.getByRole("row", { name: /0241234567/ })).toHaveCount(2);
  await expectBalancedBooks();
});

test("without scripts, Back and a second tab find the order too", async ({ person }) => {
  const buyer = await person("Customer", { cedis: 30 });
  const page = await buyer.open("/home/buy/mtn", NO_SCRIPTS);
  await chooseBundle(page);
  await expect(page.getByRole("button", { name: PAY })).toBeVisible();
  const copy = await buyer.open(page.url(), NO_SCRIPTS);
  await loseNextReply(page);
  await pressInDialog(page, PAY);
  await expect(page).toHaveURL(/^chrome-error/);
  await page.goBack();
  await expectOrderShown(page, buyer);

  await pressInDialog(copy, /^Pay without wallet/);
  await expect(copy.getByText("Your first try went through")).toBeVisible();
  // The used key, with another number.
  await page.goto(page.url().replace("0241234567", "0241234568"));
  await expect(page.getByRole("button", { name: PAY })).toBeVisible();
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 20 });
});

test("an AFA registration whose answer is lost is found from either step", async ({ person }) => {
  const buyer = await person("Customer", { cedis: 40 });
  const page = await openLive(buyer, "/home/buy/afa");
  const details = {
    "Full Name": "Ama Test",
    "Phone Number": "0240000056",
    "Ghana Card": "GHA-718293645-7",
    "Date of Birth": "25/3/1990",
    Location: "Tamale",
  };
  for (const [label, value] of Object.entries(details)) await page.getByLabel(label).fill(value);
  await pressInDialog(page, "Pay with wallet");
  await expect(page.getByRole("dialog", { name: "Confirm purchase" })).toBeVisible();
  await loseNextReply(page);
  await pressInDialog(page, /^Pay GH₵\s15\.00$/);
  await expectOrderShown(page, buyer);
  await page.goBack();
  await page.reload();
  await expectOrderShown(page, buyer);
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 25 });
});

test("an admin's credit whose answer is lost is not offered again after Back", async ({ person }) => {
  const user = await person();
  const page = await (await person("Admin")).open(`/admin/finance?user=${user.phone}&amount=25`, NO_SCRIPTS);
  await loseNextReply(page);
  await page.getByRole("button", { name: /^Credit GH₵/ }).click();
  await expect.poll(async () => (await user.api.get("/user/me")).balance).toBe(25);
  await expect(page).toHaveURL(/^chrome-error/);
  await page.goBack();
  await expect(page.getByRole("dialog")).toContainText(/This credit of GH₵\s25\.00 went through/);
});
