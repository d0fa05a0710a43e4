import { expect, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

test("ticked orders outlast arrivals that push them off the page, and only they are moved", async ({
  person,
}) => {
  const [admin, buyer] = [await person("Admin"), await person("Agent", { cedis: 50 })];
  const line = { network: "MTN", offer: "1GB", receiver: "0240000011" };
  const buy = async (count: number) =>
    (await buyer.api.post("/order/bulk", { rows: Array(count).fill(line) })).orders.map(
      (one) => one.reference,
    );
  const [first, unticked, third] = await buy(3);
  const page = await openLive(admin, `/admin/orders?size=5&q=${buyer.username}`);
  for (const reference of [first, third]) await page.getByLabel(`Select ${reference}`).check();

  const [arrival] = await buy(5);

  await expect(page.getByLabel(`Select ${arrival}`)).not.toBeChecked();
  await expect(page.getByLabel(`Select ${unticked}`)).toHaveCount(0);
  await expect(page.getByLabel(`Select ${first}`)).toBeChecked();
  await page.getByRole("button", { name: "Process 2" }).click();
  await page.getByRole("button", { name: "Process 2 orders" }).click();
  await expect(page.getByRole("form", { name: "Selected orders" })).toHaveCount(0);
  const moved = await buyer.api.get("/order/allorders?status=processing");
  expect(moved.map(({ reference }) => reference)).toEqual([third, first]);
});
