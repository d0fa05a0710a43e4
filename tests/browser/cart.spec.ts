import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";
import { gotoLive } from "./support/open-live";

test.use({ demo: "history" });

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
const PAY = { name: /^Pay GH₵/ };
const LOT = /\/home\/lots\/\w+/;

const numberOf = (place: number): string => `024700${String(place).padStart(4, "0")}`;
const storedCart = (page: Page): Promise<string | null> => page.evaluate(() => localStorage.getItem("cart"));

async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Paste orders").tap();
  await page.keyboard.insertText(text);
}

test("on a phone, 100 pasted lines are fixed, paid and delivered, and single orders take two taps each", async ({
  person,
  expectBalancedBooks,
}) => {
  test.slow();
  const agent = await person("Agent", { cedis: 20_500 });
  const page = await agent.open(undefined, PHONE);
  await gotoLive(page, "/home");
  const bar = await page.getByRole("navigation", { name: "Main" }).boundingBox();
  const card = await page.getByRole("link", { name: /^AFA/ }).boundingBox();
  expect(card && bar && card.y + card.height <= bar.y).toBe(true);

  const lines = Array.from({ length: 100 }, (_, place) => `${numberOf(place)} 1gb`);
  lines[16] = "Ama 02470000 1gb";
  lines[59] = `${numberOf(59)} 7gb`;
  await paste(page, lines.join("\n"));
  await expect(page.getByRole("button", { name: "Fix 2 rows to pay" })).toBeInViewport();
  await expectAccessible(page);

  const row = (line: number) => page.getByRole("listitem").filter({ hasText: `Line ${line}:` });
  await row(17).getByLabel("Receiver").fill(numberOf(16));
  await row(17).getByRole("button", { name: "Save" }).tap();
  await expect(page.getByRole("button", { name: "Fix 1 row to pay" })).toBeVisible();
  await page.reload();
  await expect(row(60)).toContainText("MTN has no 7GB offer on sale.");
  await row(60).getByLabel("Offer").selectOption("2GB");
  await row(60).getByRole("button", { name: "Save" }).tap();
  await page.getByRole("button", { name: /^Pay GH₵\s454\.50$/ }).tap();
  await expect(page).toHaveURL(LOT);
  await expect(page.getByText("100 of 100 delivered").first()).toBeVisible({ timeout: 90_000 });
  expect(await storedCart(page)).toBeNull();

  await page.getByRole("link", { name: "Buy Bundle" }).tap();
  await page.evaluate(() => {
    let taps = 0;
    addEventListener("pointerdown", () => sessionStorage.setItem("taps", String(++taps)));
  });
  for (const place of [1, 2, 3]) {
    await paste(page, `Kofi ${numberOf(200 + place)} 2 gig`);
    await page.getByRole("button", PAY).tap();
    await expect(page.getByText(`Order placed: MTN 2GB for 024 700 020${place}.`)).toBeVisible();
    await expect(page.getByLabel("Paste orders")).toHaveValue("");
  }
  expect(await page.evaluate(() => sessionStorage.getItem("taps"))).toBe("6");
  expect(await agent.api.get("/user/me")).toMatchObject({ balance: 20_018.5 });

  await page.getByRole("link", { name: /^MTN/ }).tap();
  await expect(page.locator("datalist option").first()).toHaveAttribute("value", numberOf(203));
  await expectBalancedBooks();
});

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
  const pay = page.getByRole("button", { name: /^Pay GH₵\s18\.00$/ });
  await expect(pay).toBeEnabled();
  await page.getByRole("button", { name: `Edit ${numberOf(301)}` }).tap();
  await expect(page.getByRole("button", { name: "Save the row to pay" })).toBeDisabled();
  await page.getByRole("button", { name: `Close ${numberOf(301)}` }).tap();

  await loseNextReply(page);
  await pay.tap();
  await expect(page.getByRole("button", { name: "Try again" })).toBeVisible();
  expect(await agent.api.get("/user/me")).toMatchObject({ balance: 0 });
  await page.reload();
  await page.getByRole("button", { name: "Try again" }).tap();
  await expect(page).toHaveURL(LOT);
  expect(await agent.api.get("/order/allorders")).toHaveLength(3);

  await addSingly();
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
