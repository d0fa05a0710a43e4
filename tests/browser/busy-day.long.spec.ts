import { LOT, numberOf, PAY, PHONE, paste, storedCart } from "./support/cart";
import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive } from "./support/open-live";

test.use({ demo: "history" });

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
