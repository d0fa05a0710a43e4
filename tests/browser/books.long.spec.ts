import { expect, expectAccessible, test } from "./support/fixtures";

test("an owner reads the profit, checks the books and downloads the ledger", async ({ person }) => {
  const [admin, agent] = [await person("Admin"), await person("Agent")];
  await admin.api.put("/user/balance", { chosenId: agent.id, amount: 20 });
  await agent.api.post("/order/create", { network: "MTN", offer: "1GB", receiver: "0240000099" });

  const page = await admin.open("/admin/profit");
  await expect(page.getByRole("row", { name: agent.username })).toContainText(/4\.50.*0\.50/);
  await expectAccessible(page);

  await page.goto("/admin/books");
  await page.getByRole("button", { name: "Check the books now" }).click();
  await expect(page.getByText("The books balanced on")).toBeVisible({ timeout: 30_000 });
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download CSV" }).click();
  expect((await download).suggestedFilename()).toMatch(/^Ledger-.*\.csv$/);
});

test("prices per GB are previewed, overridden and saved", async ({ person }) => {
  const admin = await person("Admin");
  type Product = { _id: string; network: string };
  const before = (await admin.api.get<Product[]>("/product")).find(({ network }) => network === "MTN");
  const page = await admin.open("/admin/prices?network=MTN");
  try {
    await page.getByRole("textbox", { name: "Customer Price", exact: true }).fill("6.10");
    await expect(page.getByRole("button", { name: "Save MTN prices" })).toBeHidden();
    await page.getByRole("button", { name: "Preview" }).click();
    const row = page.getByRole("listitem").filter({ hasText: /^1GB/ });
    await expect(row).toContainText(/5\.00 → 6\.10/);
    await row.getByText("Override").click();
    await row.getByRole("textbox", { name: "1GB Agent Price" }).fill("4");
    await expect(row).toContainText("At or under the cost: Agent Price.");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Save MTN prices" }).click();
    await expect(page.getByText("The MTN prices are saved.")).toBeVisible();
    await expect(row).toContainText(/Customer Price6\.10Agent Price4\.00/);
  } finally {
    await admin.api.put(`/product/${before?._id}`, before);
  }
});
