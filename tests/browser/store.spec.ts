import { expect, expectAccessible, test } from "./support/fixtures";

test("an agent opens a store and sets a price, which a second tab does not overwrite unasked", async ({
  person,
}) => {
  const agent = await person("Agent");
  const page = await agent.open("/home");
  await page.getByRole("link", { name: "My store" }).click();
  await page.getByLabel("Store name").fill(`<i>${agent.username}</i>`);
  await page.getByLabel("Your margin").fill("20");
  await page.getByRole("button", { name: "Open my store" }).click();
  await expect(page.getByText(`<i>${agent.username}</i> is saved`)).toBeVisible();
  await expect(page.getByRole("img", { name: "QR code" })).not.toHaveJSProperty("naturalWidth", 0);

  const plain = await agent.open("/home/store/prices", { javaScriptEnabled: false });
  await page.getByRole("link", { name: "Prices" }).first().click();
  await page.getByLabel("Price of MTN 1GB").fill("6");
  await expect(page.getByText(/Profit GH₵\s1\.50/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save prices" }).first().click();
  await expect(page.getByText("Saved: a margin of 20%, and 1 price set one by one.")).toBeVisible();

  const save = () => plain.getByRole("button", { name: "Save prices" }).first().click();
  await plain.getByLabel("Price of MTN 2GB").fill("8");
  await save();
  await expect(plain.getByRole("alert")).toContainText(/MTN 2GB: .*9\.00.*13\.50/);
  await plain.getByLabel("Price of MTN 2GB").fill("11");
  await save();
  await expect(plain.getByRole("alert")).toContainText("changed in another tab");
  await save();
  expect(await agent.api.get("/store")).toMatchObject({ prices: [{ offer: "2GB", price: 11 }] });
});
