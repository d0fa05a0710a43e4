import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive } from "./support/open-live";

test("a key is shown once, works, and stops when it is revoked", async ({ person, request, shop }) => {
  const page = await (await person("Agent")).open();
  await gotoLive(page, "/home/user-details");
  await page.getByLabel("Key name").fill("My website");
  await page.getByRole("button", { name: "Create Key" }).click();
  const key = await page.getByRole("code").innerText();
  await expectAccessible(page);
  const call = () => request.get(`${shop.url}/api/user/me`, { headers: { Authorization: `Bearer ${key}` } });
  expect((await call()).status()).toBe(200);

  await gotoLive(page, "/home/user-details");
  await expect(page.getByText("Last used")).toBeVisible();
  expect(await page.content()).not.toContain(key);

  await page.getByRole("link", { name: "Revoke My website" }).click();
  await page.getByRole("button", { name: "Revoke Key" }).click();
  await expect(page.getByText("The key is revoked.")).toBeVisible();
  expect((await call()).status()).toBe(401);
});
