import type { Page } from "@playwright/test";
import { PHONE } from "./support/cart";
import { expect, expectAccessible, test } from "./support/fixtures";
import { openRow } from "./support/open-row";
import { openSection } from "./support/open-section";
import { signIn } from "./support/sign-in";
import { expectUncovered } from "./support/uncovered";

const rowsOf = (page: Page) => page.locator("tbody tr");

test("five rows of a list fit a small phone, and a tap shows the rest of one", async ({ person }) => {
  const [buyer, admin] = [await person("Agent", { cedis: 50 }), await person("Admin")];
  for (let count = 0; count < 5; count++) {
    await buyer.api.post("/order/create", { network: "MTN", offer: "1GB", receiver: `024123456${count}` });
    await buyer.api.post("/recharge", { amount: 70 + count });
  }
  const [office, shop] = [await admin.open(undefined, PHONE), await buyer.open(undefined, PHONE)];
  async function expectFiveRows(page: Page): Promise<void> {
    for (const place of [0, 4]) await expectUncovered(rowsOf(page).nth(place));
  }

  // These lists start beneath a balance or a heading, so they are scrolled to.
  for (const [page, path] of [
    [shop, "/home/statement"],
    [office, "/admin/finance?status=pending"],
  ] as const) {
    await page.goto(path);
    await rowsOf(page)
      .nth(2)
      .evaluate((row) => row.scrollIntoView({ block: "center" }));
    await expectFiveRows(page);
  }
  await shop.goto("/home/my-transactions");
  await expectFiveRows(shop);
  for (const path of ["/admin/users", `/admin/orders?q=${buyer.username}`]) {
    await office.goto(path);
    await expectFiveRows(office);
  }

  const row = rowsOf(office).first();
  const reject = row.getByRole("link", { name: "Reject" });
  await expect(reject).not.toBeInViewport({ ratio: 0.5 });
  await openRow(row);
  await expectUncovered(reject);
  await expectAccessible(office);

  await office.setViewportSize({ width: 1280, height: 640 });
  await expectUncovered(reject);
});

test("without scripts, an admin signs in, finds an order by its number, and changes page by a tab", async ({
  browser,
  person,
}) => {
  const [buyer, admin] = [await person("Agent", { cedis: 10 }), await person("Admin")];
  const line = { network: "MTN", offer: "1GB", receiver: "0247654321" };
  const { reference } = await buyer.api.post<{ reference: string }>("/order/create", line);
  const page = await browser.newPage({ ...PHONE, javaScriptEnabled: false });
  async function find(text: string): Promise<void> {
    await page.getByRole("link", { name: "Find", exact: true }).click();
    await page.getByRole("searchbox").fill(text);
    await page.keyboard.press("Enter");
  }

  await page.goto("/");
  await signIn(page, admin);
  await page.getByRole("link", { name: "Open the admin area" }).click();
  await find("+233 24 765 4321");
  await expect(page.getByRole("region", { name: "Orders" })).toContainText(reference);
  await find(reference.toLowerCase());
  await expect(page).toHaveURL(`/admin/orders/${reference}`);

  await openSection(page, "Reports", "Audit log");
  await expect(page).toHaveURL("/admin/audit");
  await page.close();
});
