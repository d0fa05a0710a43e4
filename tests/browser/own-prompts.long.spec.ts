import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { latestPrompt } from "./support/payer-phone";

test("the payment's page follows a declined prompt, a new one and a second approval", async ({
  person,
  shop,
  expectBalancedBooks,
}) => {
  const user = await person();
  const page = await openLive(user, "/home/buy/telecel");
  await page.getByLabel("Offer").selectOption({ index: 1 });
  await page.getByLabel("Receiver").fill("0200000043");
  await page.getByRole("button", { name: "Pay without wallet" }).click();
  await page.getByRole("button", { name: /^Prompt my phone/ }).click();
  await expect(page.getByRole("heading", { name: "No prompt on your phone?" })).toBeVisible();
  await expectAccessible(page);

  const first = await latestPrompt(page, shop, user.phone);
  await first.getByRole("button", { name: "Decline" }).click();
  await expect(page.getByText("The payment did not go through.")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Mobile-money number").fill("054 000");
  await page.getByLabel("Mobile-money number").press("Enter");
  await expect(page.getByLabel("Mobile-money number")).toHaveAttribute("aria-invalid", "true");
  await page.getByLabel("Mobile-money number").fill("0540000043");
  await page.getByRole("button", { name: "Send a new prompt" }).dblclick();
  await expect(page.getByText("054 000 0043, MTN")).toBeVisible();
  await (await latestPrompt(page, shop, "0540000043")).getByRole("button", { name: "Approve" }).click();
  await expect(page.getByRole("link", { name: "See your order" })).toBeVisible();

  await first.getByRole("button", { name: "Pay it late" }).click();
  await expect(page.getByText(/was added to your wallet/)).toBeVisible();
  expect(await user.api.get("/order/allorders")).toHaveLength(1);
  await expectBalancedBooks();
});
