import { expect, expectAccessible, test } from "./support/fixtures";

test("an admin sends a waiting order to a supplier, reads its reply and records the delivery", async ({
  person,
  expectBalancedBooks,
}) => {
  const buyer = await person("Customer", { cedis: 100 });
  const line = { network: "Telecel", offer: "10GB", receiver: "0200000099" };
  const { reference } = await buyer.api.post("/order/create", line);
  const page = await (await person("Admin")).open(`/admin/orders/${reference}`);

  await page.getByRole("link", { name: "Send to a supplier" }).click();
  await page.getByRole("combobox", { name: "Supplier" }).selectOption("Supply service");
  await page.getByRole("button", { name: "Send order" }).click();
  await expect(page.getByText(`Order ${reference} is queued for Supply service.`)).toBeVisible();
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole("list", { name: "Attempts" })).toContainText("HTTP 200", { timeout: 1000 });
  }).toPass();
  await expect(page.getByRole("button", { name: "Take by hand" })).toBeHidden();
  await expect(page.getByText("Sent to Supply service.")).toBeVisible();
  await expect(page.getByText("Passed on")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("link", { name: "It was delivered" }).click();
  await page.getByRole("button", { name: "Complete order" }).click();
  await expect(page.getByText(`Order ${reference} completed.`)).toBeVisible();
  expect(await buyer.api.get(`/order/${reference}`)).toMatchObject({ status: "completed" });
  await expectBalancedBooks();
});
