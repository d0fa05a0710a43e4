import { expect, expectAccessible, test } from "./support/fixtures";

test("the shop can be installed, keeps only its offline page, and comes back with the network", async ({
  person,
}) => {
  const page = await (await person()).open("/home/statement", { serviceWorkers: "allow" });
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  const { name, icons } = JSON.parse(data);
  expect({ errors, name }).toEqual({ errors: [], name: "Cedi Bundles" });
  expect(icons.map(({ purpose }) => purpose)).toContain("maskable");
  for (const { src } of icons)
    expect((await page.request.get(src)).headers()["content-type"]).toBe("image/png");

  await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
  await page.goto("/home/user-details");
  const stored = await page.evaluate(async () => {
    const lists = await Promise.all(
      (await caches.keys()).map(async (key) => (await caches.open(key)).keys()),
    );
    return lists.flat().map(({ url }) => new URL(url).pathname);
  });
  expect(stored).toEqual(["/offline"]);

  await page.context().setOffline(true);
  await page.reload();
  await expect(page.getByRole("heading", { name: "You are offline" })).toBeVisible();
  await expectAccessible(page);
  await page.context().setOffline(false);
  await expect(page.getByRole("heading", { name: "Profile" })).toBeVisible();

  await page.goto("/offline");
  await expect(page).toHaveURL(/\/home$/);
});
