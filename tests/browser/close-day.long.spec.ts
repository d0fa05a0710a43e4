import { expect, expectAccessible, test } from "./support/fixtures";

test.use({ demo: "history" });

const phone = { viewport: { width: 360, height: 640 } };

test("an owner reads the overview, closes yesterday and follows what does not match", async ({ person }) => {
  const page = await (await person("Admin")).open("/admin/overview", phone);
  for (const title of ["Sales", "Profit", "Delivery time", "Failures"])
    await expect(page.getByRole("img", { name: `${title} by day` })).toBeVisible();
  await page.getByText("Show the figures").first().click();
  await expect(page.getByRole("table", { name: "Sales by day" }).getByRole("row")).toHaveCount(8);
  await expect(page.getByRole("link", { name: "Call demo-market-phones" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Today" }).click();
  await expect(page.getByRole("img", { name: "Sales by hour" })).toBeVisible();

  await page
    .getByRole("navigation", { name: "In more detail" })
    .getByRole("link", { name: "Close the day" })
    .click();
  await page.getByRole("link", { name: "Day before" }).click();
  await expect(page.getByRole("table", { name: "MTN mobile money, by its texts" })).toContainText(
    "Closing balance",
  );
  await expectAccessible(page);
  await page.getByRole("link", { name: /80\.00, top-up/ }).click();
  await expect(page.getByText("demo-esi").first()).toBeVisible();
  await page.goBack();
  await page.getByRole("link", { name: /35\.00 at/ }).click();
  await expect(page.getByText("It carries no top-up code").first()).toBeVisible();

  await page.goto("/admin/close-day?day=2999-01-01");
  await expect(page.getByText("That day has not come yet.")).toBeVisible();
});
