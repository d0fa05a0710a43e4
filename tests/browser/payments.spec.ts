import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { latestPrompt } from "./support/payer-phone";
import { pressInDialog } from "./support/press";

test("a newcomer with an empty wallet pays by card, after one failure, and gets the order", async ({
  person,
  expectBalancedBooks,
}) => {
  const user = await person();
  const page = await openLive(user, "/home/buy/telecel");
  await page.getByLabel("Offer").selectOption({ index: 1 });
  await page.getByLabel("Receiver").fill("0200000042");
  await page.getByRole("button", { name: "Pay without wallet" }).click();
  await expect(page.getByText("fee is not returned")).toBeVisible();
  await page.getByRole("button", { name: /^Pay without wallet GH₵/ }).click();

  await page.getByRole("button", { name: "Fail the payment" }).click();
  await expect(page.getByText("The payment did not go through.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Try again" }).click();
  await page.getByRole("button", { name: /^Pay GH₵/ }).click();
  await page.getByRole("link", { name: "See your order" }).click();
  await expect(page.getByRole("heading", { name: "Receipt" })).toBeVisible();

  expect(await user.api.get("/order/allorders")).toMatchObject([{ receiver: "0200000042" }]);
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 0 });
  await expectBalancedBooks();
});

test("an instant top-up works without scripts", async ({ person }) => {
  const user = await person();
  const page = await user.open("/home/topup", { javaScriptEnabled: false });
  await page.getByLabel("Amount").fill("70.50");
  await page.getByRole("button", { name: "Top up instantly" }).click();
  await page.getByRole("button", { name: /^Pay GH₵\s72\.62$/ }).click();
  await expect(page.getByRole("heading", { name: "Paystack checkout" })).toBeVisible();
  await page.getByRole("button", { name: /^Pay GH₵\s72\.62$/ }).click();
  await expect(page.getByText(/70\.50 was added to your wallet/)).toBeVisible();
});

test("without scripts, a top-up's prompt is sent on to another number and paid with its code", async ({
  person,
  shop,
}) => {
  const page = await (await person()).open("/home/topup?amount=50&instant", { javaScriptEnabled: false });
  await pressInDialog(page, /^Prompt my phone/);
  await page.getByText("Send again, or change the number").click();
  await page.getByLabel("Number that pays").fill("020 000");
  await page.getByRole("button", { name: "Send a new prompt" }).click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByLabel("Number that pays").fill("+233 20 000 0077");
  await page.getByRole("button", { name: "Send a new prompt" }).click();
  await expect(page.getByText("020 000 0077 on Telecel")).toBeVisible();
  const code = await (await latestPrompt(page, shop, "0200000077")).locator("code").innerText();
  await page.getByLabel("One-time code").fill(code);
  await page.getByRole("button", { name: "Confirm the code" }).click();
  await expect(page.getByText(/50\.00 was added to your wallet/)).toBeVisible();
});
