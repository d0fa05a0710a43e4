import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

test("an Admin who is made staff keeps the orders, and their open page loses its amounts", async ({
  person,
}) => {
  const [buyer, staff] = [await person("Customer", { cedis: 30 }), await person("Admin")];
  const line = { network: "MTN", offer: "2GB", receiver: "0241234567" };
  const { reference } = await buyer.api.post<{ reference: string }>("/order/create", line);
  const page = await openLive(staff, "/admin");
  await expect(page.getByRole("main")).toContainText(/ProfitGH₵/);

  const owner = await openLive(await person("Admin"), `/admin/users/${staff.id}`);
  await owner.getByRole("link", { name: "Change level" }).click();
  await owner.getByRole("dialog").getByRole("combobox").selectOption("Staff (orders only)");
  await owner.getByRole("button", { name: "Save level" }).click();

  await expect(page.getByRole("main")).not.toContainText("Profit");
  await expect(page.getByRole("link", { name: /Topups|Users/ })).toHaveCount(0);
  await expectAccessible(page);
  await page.getByRole("link", { name: /Pending orders/ }).click();
  await expect(page.getByRole("link", { name: reference })).toBeVisible();
});
