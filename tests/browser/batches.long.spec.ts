import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { formatCedis } from "#values/money";
import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive } from "./support/open-live";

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
  await button("Refund the buyers").click();
  await button(/^Refund 1 order, /).click();
  await expect(page.getByText("1 refunded")).toBeVisible();
  await expect(button("Refund the buyers")).toBeHidden();
  expect((await buyer.api.get("/user/me")).balance).toBeCloseTo(before.balance + orders[7].totalAmount);
  await expectBalancedBooks();
});

for (const javaScriptEnabled of [true, false]) {
  test(`a refund pays what was confirmed, once, ${javaScriptEnabled ? "with" : "without"} scripts`, async ({
    person,
    expectBalancedBooks,
  }) => {
    const buyer = await person("Customer", { cedis: 500 });
    const receivers = [1, 2, 3, 4].map((place) => `020720000${place}`);
    const rows = receivers.map((receiver) => ({ network: "Telecel", offer: "10GB", receiver }));
    const { orders } = await buyer.api.post("/order/bulk", { rows });
    const pesewas = async () => Math.round((await buyer.api.get("/user/me")).balance * 100);
    const [before, price] = [await pesewas(), Math.round(orders[0].totalAmount * 100)];
    const other = await (await person("Admin")).open("/admin/batches");
    await other.getByRole("button", { name: /^Take \d+ as a batch.*Telecel/ }).click();
    await expect(other.getByText(/^You took/)).toBeVisible();
    const page = await (await person("Admin")).open(undefined, {
      javaScriptEnabled,
      reducedMotion: "reduce",
    });
    await (javaScriptEnabled ? gotoLive(page, other.url()) : page.goto(other.url()));
    const button = (name: string | RegExp, on = page): Locator => on.getByRole("button", { name });
    const confirm = (count: number) => button(`Refund ${count} orders, ${formatCedis(count * price)}`);

    await page
      .getByLabel("Numbers that failed")
      .fill(`Failed: ${receivers.slice(0, 3)}\nDelivered: ${receivers[3]}`);
    await button("Find these orders").click();
    await button("Refund the buyers").click();
    await expect(confirm(3)).toBeInViewport();
    if (javaScriptEnabled) await expectAccessible(page);
    await button("Cancel").click();
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(page.getByRole("checkbox", { checked: true })).toHaveCount(3);
    await button("Refund the buyers").click();
    await expect(confirm(3)).toBeVisible();
    expect(await pesewas()).toBe(before);

    await other.getByLabel("Numbers that failed").fill(receivers[0]);
    await button("Find these orders", other).click();
    await button("Refund the buyers", other).click();
    await button(/^Refund 1 order, /, other).click();
    await expect(other.getByText("1 refunded")).toBeVisible();
    if (javaScriptEnabled) await expect(page.getByText("1 refunded")).toBeVisible();
    await confirm(3).click();
    await expect(page.getByText(/^Nothing was refunded\. You confirmed 3 orders/)).toBeInViewport();
    expect(await pesewas()).toBe(before + price);

    await button("Refund the buyers").click();
    await confirm(2).dblclick();
    await expect(page.getByText("3 refunded")).toBeVisible();
    await expect(page.getByLabel("Numbers that failed")).toBeEmpty();
    await page.reload();
    await expect(page.getByText("3 refunded")).toBeVisible();
    expect(await pesewas()).toBe(before + 3 * price);
    await expectBalancedBooks();
  });
}
