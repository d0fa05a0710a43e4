import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/fixtures";

test("a batch taken by mistake is released only on the word that nobody was sent it", async ({ person }) => {
  const buyer = await person("Customer", { cedis: 50 });
  const order = { network: "Telecel", offer: "10GB", receiver: "0207999999" };
  const { reference } = await buyer.api.post("/order/create", order);
  const page = await (await person("Admin")).open("/admin/batches");
  await page.getByRole("button", { name: /^Take \d+ as a batch.*Telecel/ }).click();
  await expect(page.getByText(/^You took/)).toBeVisible();
  await page.goto(`/admin/orders/${reference}`);
  await page.getByRole("link", { name: /^Batch \w+$/ }).click();

  await page.getByRole("link", { name: "Release batch" }).click();
  await page.getByRole("button", { name: "Release batch" }).click();
  await expect(page.getByText("Tick the box if nobody was sent this list.")).toBeVisible();
  await page.getByLabel("Nobody was sent this list").check();
  await page.getByRole("button", { name: "Release batch" }).click();

  await expect(page.getByText(/^\d+ orders? released\.$/)).toBeVisible();
  await expect(page.getByRole("button", { name: /^Take \d+ as a batch.*Telecel/ })).toBeVisible();
});

test("500 waiting orders go from the dashboard to completed in four clicks, and a failure is refunded", async ({
  person,
  expectBalancedBooks,
}) => {
  test.slow();
  const buyer = await person("Customer", { cedis: 50_000 });
  const receivers = Array.from({ length: 500 }, (_, place) => `0207${String(place).padStart(6, "0")}`);
  const rows = receivers.map((receiver) => ({ network: "Telecel", offer: "10GB", receiver }));
  const { orders } = await buyer.api.post("/order/bulk", { rows });
  const page = await (await person("Admin")).open("/admin", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const button = (name: string | RegExp): Locator => page.getByRole("button", { name });

  // Other tests in this shop may have left Telecel orders waiting, so the counts can be above 500.
  await button(/^Take \d+ as a batch.*Telecel/).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download Chat" }).click();
  const lines = receivers.map((receiver) => `${receiver} 10`).join("\n");
  expect(await readFile(await (await downloading).path(), "utf8")).toContain(lines);
  await page.getByRole("link", { name: "Complete batch" }).click();
  await button(/^Complete \d+ orders/).click();
  await expect(page.getByText(/^5\d\d orders completed\.$/)).toBeVisible();
  expect(await buyer.api.get("/order/allorders?limit=1&status=processing")).toEqual([]);
  expect(await buyer.api.get(`/order/${orders[499].reference}`)).toMatchObject({ status: "completed" });

  await button("Copy Portal upload").click();
  await expect(button("Copied Portal upload")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("0207000000\t\t0\t10240\t0");

  const before = await buyer.api.get("/user/me");
  await page.getByLabel("Numbers that failed").fill("+233 20 700 0007 failed\n0209999999");
  await button("Find these orders").click();
  await expect(page.getByText("0209999999: It is not in this batch.")).toBeVisible();
  await expect(page.getByRole("checkbox", { name: "0207000007 10GB" })).toBeChecked();
  await expectAccessible(page);
  await button("Refund to wallets").click();
  await expect(page.getByText("1 refunded")).toBeVisible();
  await expect(button("Refund to wallets")).toBeHidden();
  expect((await buyer.api.get("/user/me")).balance).toBeCloseTo(before.balance + orders[7].totalAmount);
  await expectBalancedBooks();
});
