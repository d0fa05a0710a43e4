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

test("a live update does not undo the scrolling done while it loaded", async ({ person }) => {
  const buyer = await person("Agent", { cedis: 100 });
  const line = { network: "MTN", offer: "1GB", receiver: "0240000011" };
  await buyer.api.post("/order/bulk", { rows: Array(20).fill(line) });
  const page = await openLive(await person("Admin"), `/admin/orders?q=${buyer.username}&size=50`);
  // Remix restores a position only if it differs from the last that it restored.
  await page.evaluate(() => scrollTo(0, 100));
  await page.route(
    /\.data/,
    async (route) => {
      await page.evaluate(() => scrollTo(0, 600));
      await route.continue();
    },
    { times: 1 },
  );
  await buyer.api.post("/order/create", line);
  await expect(page.getByRole("row", { name: /MTN/ })).toHaveCount(21);
  // The browser adds the new row's height, if it is above the screen.
  expect(await page.evaluate(() => scrollY)).toBeGreaterThanOrEqual(600);
});
