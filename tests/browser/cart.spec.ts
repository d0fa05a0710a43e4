import { hidden, strikeStyles, struck, workbookOf } from "#tests/workbooks";
import { LOT, numberOf, PAY, PHONE, paste, storedCart } from "./support/cart";
import { expect, expectAccessible, test } from "./support/fixtures";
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
  await expect(page.getByText("Correct or delete those lines in your list or file")).toBeVisible();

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

test("200 doubtful rows are kept or removed one by one or together, and what was left out stays in view", async ({
  person,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 1000 });
  const page = await agent.open("/home/cart", { ...PHONE, viewport: { width: 320, height: 640 } });
  const name = "Nana Akosua Agyemang-Prempeh of Kumasi Central Market";
  const rows = [
    ["Name", "Phone", "Size", "Status"],
    [name, numberOf(500), "1GB"],
    hidden("Yaw", numberOf(501), "1GB"),
    ...Array.from({ length: 200 }, (_, place) => ["Ama", numberOf(600 + place), "1GB", "Delivered"]),
    ["Kofi", struck(numberOf(502)), "1GB"],
  ];
  const buffer = Buffer.from(workbookOf([{ rows }], { styles: strikeStyles }));
  await page
    .getByLabel("Or attach a file")
    .setInputFiles({ name: "monday.xlsx", mimeType: "application/zip", buffer });
  await page.getByRole("button", { name: "Check list" }).tap();
  await expect(page.getByRole("button", { name: "Fix 201 rows to pay" })).toBeDisabled();
  await expectAccessible(page);
  const source = page.getByText(`Line 2: ${name}`);
  expect(await source.evaluate((line) => line.scrollWidth <= line.clientWidth)).toBe(true);

  await page.getByRole("button", { name: `Keep ${numberOf(600)}` }).dblclick();
  await expect(page.getByRole("region", { name: "2 bundles ready" })).toBeVisible();
  await page.getByRole("button", { name: `Remove ${numberOf(601)}` }).tap();
  await expect(page.getByRole("region", { name: "199 rows to check" })).toBeVisible();
  await page.getByRole("button", { name: `Edit ${numberOf(602)}` }).tap();
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByRole("button", { name: "Save" }).tap();
  await expect(page.getByRole("region", { name: "3 bundles ready" })).toBeVisible();
  await page.reload();
  await expect(page.getByText("monday.xlsx: 1 hidden row")).toBeVisible();

  await page.getByRole("button", { name: "Keep all" }).tap();
  await expect(page.getByRole("dialog")).toContainText(/add GH₵\s886\.50/);
  await page.getByRole("button", { name: "Keep 197" }).tap();
  await expect(page.getByRole("button", { name: "Fix 1 row to pay" })).toBeDisabled();
  await page.getByRole("button", { name: `Remove ${numberOf(502)}` }).tap();
  await page.getByRole("button", { name: /^Pay GH₵\s904\.50$/ }).tap();
  await expect(page).toHaveURL(LOT);
  expect(await agent.api.get("/user/me")).toMatchObject({ balance: 95.5 });
  expect(await storedCart(page)).toBeNull();
  await expectBalancedBooks();
});
