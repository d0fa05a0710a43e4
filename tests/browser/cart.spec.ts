import { LOT, numberOf, PAY, PHONE, paste, storedCart } from "./support/cart";
import { expect, test } from "./support/fixtures";
import { loseNextReply, loseNextRequest } from "./support/lose-reply";

test("a cart gathers purchases and lists, is paid once after a lost reply, and is erased at sign-out", async ({
  person,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 18 });
  const page = await agent.open(undefined, PHONE);
  async function addSingly(): Promise<void> {
    await page.goto(`/home/buy/mtn?offer=2GB&receiver=${numberOf(300)}&step=confirm`);
    await page.getByRole("button", { name: "Add to cart" }).tap();
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await expect(page.getByRole("link", { name: "Cart (1)" })).toBeVisible();
  }
  await addSingly();
  await paste(page, `${numberOf(301)} 1gb\n${numberOf(302)} 1gb`);
  await page.getByRole("button", { name: "Add the new list" }).tap();
  const pay = page.getByRole("button", { name: /^Pay GH₵\s18\.00$/ });
  await expect(pay).toBeEnabled();
  await page.getByRole("button", { name: `Edit ${numberOf(301)}` }).tap();
  await expect(page.getByRole("button", { name: "Save the row to pay" })).toBeDisabled();
  await page.getByRole("button", { name: `Close ${numberOf(301)}` }).tap();

  await loseNextRequest(page);
  await pay.tap();
  await expect(page.getByText("Your last payment has not gone through")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("region", { name: "3 bundles ready" })).toBeVisible();
  await loseNextReply(page);
  await pay.tap();
  await expect(page).toHaveURL(LOT);
  await expect(page.getByText(/Your payment of GH₵\s18\.00 for 3 bundles went through/)).toBeVisible();
  expect(await agent.api.get("/user/me")).toMatchObject({ balance: 0 });
  expect(await agent.api.get("/order/allorders")).toHaveLength(3);

  await addSingly();
  await paste(page, "Good morning\nAny orders?");
  await expect(page.getByText("No order was found.")).toBeInViewport();
  await expect(page.getByLabel("Paste orders")).toHaveValue("Good morning\nAny orders?");
  await page.goto("/home#signout");
  await expect(page.getByText("You have signed out.")).toBeVisible();
  await expect.poll(() => storedCart(page)).toBeNull();
  await expectBalancedBooks();
});

test("a list is attached, checked and paid without JavaScript", async ({ person, expectBalancedBooks }) => {
  const agent = await person("Agent", { cedis: 20 });
  const page = await agent.open("/home/cart", { javaScriptEnabled: false });
  await page.getByLabel("Paste orders").fill(`${numberOf(400)} 7gb`);
  await page.getByRole("button", { name: "Check list" }).click();
  await expect(page.getByText("MTN has no 7GB offer on sale.")).toBeVisible();
  await expect(page.getByLabel("Paste orders")).toHaveValue(`${numberOf(400)} 7gb`);

  await page.getByLabel("Paste orders").fill(`${numberOf(400)} 1gb`);
  const buffer = Buffer.from("Phone,Size\n247000401,2GB\n");
  await page
    .getByLabel("Or attach a file")
    .setInputFiles({ name: "orders.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Check list" }).click();
  await page.getByRole("button", PAY).click();
  await expect(page).toHaveURL(LOT);
  expect(await agent.api.get("/user/me")).toMatchObject({ balance: 6.5 });
  await expectBalancedBooks();
});
