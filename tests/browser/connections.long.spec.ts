import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

test("an admin replaces, tests and removes a key, and nothing pasted is lost on the way", async ({
  person,
}) => {
  const admin = await person("Admin");
  const page = await openLive(admin, "/admin/connections");
  const card = page.locator("section", { has: page.getByRole("heading", { name: "Hubnet", exact: true }) });
  const dialog = page.getByRole("dialog");
  const [key, password] = [dialog.getByLabel("API key"), dialog.getByLabel("Your password", { exact: true })];
  await expect(card).toContainText("Using the Worker's secret");
  await expectAccessible(page);

  await card.getByRole("link", { name: "Replace" }).click();
  await key.fill("not-the-right-key");
  await password.fill(admin.password);
  await dialog.getByRole("button", { name: "Test and save" }).click();
  await expect(dialog.getByRole("alert")).toHaveText("Hubnet refuses the key. Nothing was changed.");
  await expect(key).toHaveValue("not-the-right-key");
  await expect(dialog.getByLabel("Save even if the test fails")).toBeVisible();
  await expectAccessible(page);

  await key.fill(' Bearer "sandbox-hubnet-key" ');
  await dialog.getByRole("button", { name: "Test and save" }).click();
  await expect(page.getByText("Saved. Hubnet accepts the key.")).toBeVisible();
  await expect(card).toContainText("Using the key saved here");
  await card.getByRole("button", { name: "Test" }).click();
  await expect(page.getByText("Hubnet accepts the key.", { exact: true })).toBeInViewport();
  await expect(card).toBeInViewport();

  await card.getByRole("link", { name: "Remove" }).click();
  await password.fill(admin.password);
  await dialog.getByRole("button", { name: "Remove" }).click();
  await expect(card).toContainText("Using the Worker's secret");
});

test("a key that a restore brought back is confirmed with a tick and the password", async ({
  person,
  shop,
}) => {
  const admin = await person("Admin");
  const page = await openLive(admin, "/admin/connections?edit=hubnet");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("API key").fill("sandbox-hubnet-key");
  await dialog.getByLabel("Your password", { exact: true }).fill(admin.password);
  await dialog.getByRole("button", { name: "Test and save" }).click();
  await expect(page.getByText("Saved. Hubnet accepts the key.")).toBeVisible();
  await (await shop.database())
    .prepare("UPDATE connections SET is_restored = 1 WHERE service = 'hubnet'")
    .run();
  await page.reload();

  const card = page.locator("section", { hasText: "Keys that the restore brought back" });
  const confirm = card.getByRole("button", { name: "Confirm" });
  await card.getByLabel("Your password", { exact: true }).fill(admin.password);
  await confirm.click();
  await expect(card.getByRole("alert")).toHaveText("Tick each key that is still the right one.");
  await expectAccessible(page);
  await card.getByLabel("Hubnet").check();
  await confirm.click();
  await expect(card).toBeHidden();
  await expect(page.getByText("confirmed the restored key of Hubnet")).toBeVisible();
});

test("the forwarder's secret is shown for the password, and asks again once it is closed", async ({
  person,
}) => {
  const admin = await person("Admin");
  const page = await openLive(admin, "/admin/connections");
  const password = page.getByLabel("Your password", { exact: true });
  await page.getByRole("link", { name: "Show secret" }).click();
  await password.fill(admin.password);
  await page.getByRole("button", { name: "Show it" }).click();
  await expect(page.getByText("sandbox-momo-secret")).toBeVisible();

  await page.getByRole("link", { name: "Done" }).click();
  await page.getByRole("link", { name: "Show secret" }).click();
  await expect(password).toBeVisible();
  await expect(page.getByText("sandbox-momo-secret")).toBeHidden();
});
