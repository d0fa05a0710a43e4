import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive, openLive } from "./support/open-live";

type Product = { _id: string; network: string; packages: { offer: string; price: number }[] };

for (const javaScriptEnabled of [true, false]) {
  test(`a price list is corrected, previewed and saved ${javaScriptEnabled ? "with" : "without"} scripts`, async ({
    person,
  }) => {
    const admin = await person("Admin");
    const telecel = async () => (await admin.api.get<Product[]>("/product"))[1];
    const before = await telecel();
    const page = await admin.open(undefined, { javaScriptEnabled });
    await (javaScriptEnabled ? gotoLive(page, "/admin/price-list") : page.goto("/admin/price-list"));
    const list = page.getByLabel("Paste your prices");
    const preview = page.getByRole("button", { name: "Preview" });
    const save = page.getByRole("button", { name: "Save 2 packages" });
    try {
      const buffer = Buffer.from("Network;Size;Customer\nTelecel;5GB;24,5\nTelecel;7GB;3O");
      await page
        .getByLabel("Or attach a file")
        .setInputFiles({ name: "prices.csv", mimeType: "text/csv", buffer });
      await preview.click();
      await expect(page.getByRole("alert")).toContainText(/Line 3.*"3O" is not a price/);
      await list.fill((await list.inputValue()).replace("3O", "30"));
      await preview.click();
      await expect(page.getByText("23.10 → 24.50")).toBeInViewport();

      await list.fill("Telecel\n5GB - GHS 24\n7gb=33");
      if (javaScriptEnabled) {
        await expect(save).toBeHidden();
        await preview.click();
      } else {
        await save.click();
        await expect(page.getByText("Nothing is saved yet")).toBeInViewport();
      }
      await expect(page.getByText("23.10 → 24.00")).toBeVisible();
      expect(await telecel()).toEqual(before);

      await admin.api.put(`/product/${before._id}`, { note: "Changed by someone else" });
      await save.click();
      await expect(page.getByText("changed after this preview")).toBeInViewport();
      if (javaScriptEnabled) {
        await expectAccessible(page);
        await page.getByRole("main").getByRole("link", { name: "Products" }).click();
        await page.getByRole("button", { name: "Keep editing" }).click();
        await page.route(/price-list/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
        await save.click();
        await expect(page.getByText("The connection was lost")).toBeVisible();
      }
      await save.click();
      await expect(
        page.getByText(/These prices are saved|Saved: 1 package repriced and 1 package added/),
      ).toBeVisible();
      await expect(list).toHaveValue("");
      expect((await telecel()).packages.slice(0, 2)).toMatchObject([
        { offer: "5GB", price: 24 },
        { offer: "7GB", price: 33 },
      ]);

      await page.goto("/admin/prices?network=Telecel");
      await page.getByLabel("Add sizes").fill("8");
      await preview.click();
      await expect(page.getByRole("listitem").filter({ hasText: /^8GB New/ })).toContainText("37.71");
      await expect(page.getByRole("listitem").filter({ hasText: /^5GB/ })).toBeInViewport({ ratio: 1 });
      await page.getByRole("button", { name: "Save Telecel prices" }).click();
      await expect(page.getByText("The Telecel prices are saved")).toBeVisible();
      expect((await telecel()).packages[2]).toMatchObject({ offer: "8GB", price: 37.71 });
    } finally {
      await admin.api.put(`/product/${before._id}`, { ...before, revision: undefined });
    }
  });
}

test("a special price is not lost by leaving, reaches the user's open page, and is removed after asking", async ({
  person,
}) => {
  const [admin, agent] = [await person("Admin"), await person("Agent")];
  const buying = await agent.open();
  await gotoLive(buying, "/home/buy/mtn");
  const page = await openLive(admin, `/admin/users/${agent.id}/prices`);
  await page.getByLabel("Special price of MTN 1GB").fill("4.13");
  await page.getByRole("link", { name: agent.username }).click();
  await page.getByRole("button", { name: "Keep editing" }).click();
  await expect(page.getByRole("button", { name: "Save special prices" })).toBeInViewport();
  await page.getByRole("button", { name: "Save special prices" }).click();
  await expect(page.getByText("has 1 special price")).toBeVisible();
  await expectAccessible(page);
  await expect(buying.locator("main")).toContainText("4.13");

  await page.getByRole("link", { name: "Remove all special prices" }).click();
  await page
    .getByRole("dialog", { name: "Remove 1 special price?" })
    .getByRole("button", { name: "Remove" })
    .click();
  await expect(page.getByLabel("Special price of MTN 1GB")).toHaveValue("");
  await expect(buying.locator("main")).not.toContainText("4.13");
});
