import type { Locator } from "@playwright/test";
import { Api } from "#tests/http";
import { insertUser } from "#tests/insert-user";
import { PHONE } from "./support/cart";
import { expect, expectAccessible, test } from "./support/fixtures";
import { expectUncovered } from "./support/uncovered";

const LINE = { network: "MTN", offer: "1GB", receiver: "0248880000" };

async function expectUncut(cell: Locator): Promise<void> {
  expect(await cell.evaluate((one) => one.scrollWidth - one.clientWidth), "pixels cut off").toBe(0);
}

test("the narrowest phone shows a row's whole number or amount, and cuts a long name instead", async ({
  shop,
  person,
  fund,
  adminApi,
}) => {
  const username = `akosua-and-daughters-data-and-airtime-${Date.now()}`;
  const buyer = await insertUser(shop, "Agent", { username });
  const api = new Api(shop.url, buyer.token);
  await fund(buyer, 10);
  const order = await api.post<{ _id: string }>("/order/create", LINE);
  await adminApi.put(`/order/update-status/${order._id}`, { status: "processing" });
  const topUp = await api.post<{ _id: string }>("/recharge", { amount: 1250 });
  await adminApi.put(`/recharge/${topUp._id}/approve`);

  const page = await (await person("Admin")).open(undefined, { viewport: { width: 320, height: 640 } });
  for (const [list, name] of [
    ["orders", LINE.receiver],
    ["finance", "GH₵ 1,250.00"],
  ]) {
    await page.goto(`/admin/${list}?q=${buyer.phone}`);
    await expectUncut(page.getByRole("cell", { name }));
    await expectAccessible(page);
  }
});

test("a search leads to an order and back, and the order to its buyer's page", async ({ person }) => {
  const buyer = await person("Agent", { cedis: 10 });
  await buyer.api.post("/order/create", LINE);
  const page = await (await person("Admin")).open(`/admin/search?q=${buyer.phone}`, PHONE);
  const order = page.getByRole("region", { name: "Orders" }).getByRole("link");
  await order.click();
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await order.click();
  await page.getByRole("link", { name: buyer.username, exact: true }).click();
  await expect(page).toHaveURL(`/admin/users/${buyer.id}`);

  await page.goto("/admin/orders/NOSUCHONE");
  await page.getByRole("link", { name: "Go to home" }).click();
  await expect(page).toHaveURL("/admin");
});

test("the longest sheet of pages fits a small phone", async ({ person }) => {
  const page = await (await person("Admin")).open("/admin", PHONE);
  const tabs = page.getByRole("navigation", { name: "Sections" });
  await tabs.locator("summary", { hasText: "Shop" }).click();
  for (const name of ["Products", "Profile"]) await expectUncovered(tabs.getByRole("link", { name }));
  await expectAccessible(page);
});
