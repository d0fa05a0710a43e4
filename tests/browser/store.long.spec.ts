import { expect, expectAccessible, test } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";
import { openLive } from "./support/open-live";
import { openRow } from "./support/open-row";

test("a large picture becomes a small logo, and a lost reply saves it once", async ({
  person,
  request,
  shop,
}) => {
  const agent = await person("Agent");
  await agent.api.put("/store", { name: agent.username });
  const page = await openLive(agent, "/home/store");
  const upload = page.getByLabel("Upload image");
  await upload.setInputFiles({ name: "logo.png", mimeType: "image/png", buffer: Buffer.from("<svg/>") });
  await expect(page.getByRole("alert")).toContainText("“logo.png” is not a picture");
  const buffer = Buffer.concat([await page.screenshot()], 3_000_000);
  await upload.setInputFiles({ name: "photo.png", mimeType: "image/png", buffer });
  await expect(page.getByRole("img", { name: "Logo" })).toBeVisible();
  await expectAccessible(page);

  await loseNextReply(page);
  await page.getByRole("button", { name: "Save Changes" }).click();
  await expect(page.getByRole("alert")).toContainText("The connection was lost");
  await page.getByRole("button", { name: "Save Changes" }).click();
  await expect(page.getByText("is saved")).toBeVisible();
  const { logo, revision } = await agent.api.get("/store");
  expect(revision).toBe(2);
  const image = await request.get(shop.url + logo);
  expect(image.headers()["content-type"]).toBe("image/jpeg");
  expect((await image.body()).length).toBeLessThan(20_000);
});

test("a live update neither loses typed prices nor hides another tab's save", async ({
  person,
  adminApi,
}) => {
  const agent = await person("SuperAgent");
  const prices = [{ network: "MTN", offer: "1GB", price: 4.3 }];
  await agent.api.put("/store", { name: agent.username, prices });
  const page = await openLive(agent, "/home/store/prices");
  await page.getByLabel("Price of MTN 2GB").fill("11");
  await agent.api.put("/store", { notice: "From another tab" });
  await adminApi.put(`/user/${agent.id}/level`, { userLevel: "Agent" });
  await expect(page.getByText("Your cost has risen past the price that you set for MTN 1GB")).toBeVisible();
  await page.getByLabel("Price of MTN 1GB").fill("5");

  const save = page.getByRole("button", { name: "Save prices" }).first();
  await save.click();
  await expect(page.getByRole("alert")).toContainText("changed in another tab");
  await save.click();
  await expect(page.getByText("2 prices set one by one")).toBeVisible();
  await page.getByLabel("Clear the prices").check();
  await save.click();
  await expect(page.getByText("0 prices set one by one")).toBeVisible();
  await expect(page.getByLabel("Price of MTN 2GB")).toHaveValue("");
});

test("an admin suspends a store, its agent reads why, and a guest finds nothing", async ({
  person,
  request,
  shop,
}) => {
  const agent = await person("Agent");
  const { slug } = await agent.api.put("/store", { name: agent.username });
  const statusForGuest = async () => (await request.get(`${shop.url}/api/store/${slug}`)).status();
  const admin = await (await person("Admin")).open(`/admin/stores?q=${agent.username}`);
  await expectAccessible(admin);
  await openRow(admin.getByRole("row", { name: agent.username }));
  await admin.getByRole("link", { name: "Suspend" }).click();
  await admin.getByLabel("Reason").fill("<b>Stolen</b> money");
  await admin.getByRole("button", { name: "Suspend store" }).click();
  await expect(admin.getByText("is suspended, and its earnings are frozen")).toBeVisible();
  expect(await statusForGuest()).toBe(404);
  await expect((await agent.open("/home/store")).getByRole("alert")).toContainText("<b>Stolen</b> money");

  await admin.getByRole("link", { name: "Restore" }).click();
  await admin.getByRole("button", { name: "Restore store" }).click();
  await expect(admin.getByText("is restored")).toBeVisible();
  expect(await statusForGuest()).toBe(200);
});
