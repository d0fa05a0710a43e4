import { expect, expectAccessible, test } from "./support/fixtures";

test("an admin rejects the refused orders from Needs attention", async ({
  shop,
  person,
  expectBalancedBooks,
}) => {
  const [buyer, admin] = [await person("Customer", { cedis: 10 }), await person("Admin")];
  const db = await shop.database();
  for (const receiver of ["0240000071", "0240000072"]) {
    const { reference } = await buyer.api.post("/order/create", { network: "MTN", offer: "1GB", receiver });
    await db
      .prepare(
        "insert into concerns (cause, subject, detail, created_at) values ('supplier_refused', ?, ?, ?)",
      )
      .bind(reference, 'DataMart said HTTP 400: {"message":"<b>Out of stock</b>"}', Date.now())
      .run();
  }
  const page = await admin.open("/admin/attention");
  await expect(page.getByText("DataMart said “<b>Out of stock</b>.”")).toHaveCount(2);
  await expect(page.getByText("HTTP 400").first()).toBeHidden();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Reject: all" }).click();
  await page.getByRole("button", { name: "Confirm" }).click();

  await expect(page.getByText("Rejected: 2 of 2.")).toBeVisible();
  await expect(page.getByText("<b>Out of stock</b>")).toHaveCount(0);
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 10 });
  await expectBalancedBooks();
});
