import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

// The worker's other tests share this shop.
test.afterEach(async ({ shop }) => {
  const database = await shop.database();
  await database
    .prepare("update settings set value = json_patch(value, ?) where name = 'shop'")
    .bind(JSON.stringify({ notice: "", telegramChannel: "" }))
    .run();
});

test("an admin chooses their alerts, names the channel and posts the notice there", async ({ person }) => {
  const page = await openLive(await person("Admin"), "/admin/telegram");
  const alerts = page.getByRole("form", { name: "Your alerts" });
  await alerts.getByLabel("Top-up requests").uncheck();
  await alerts.getByRole("button", { name: "Save Changes" }).click();
  await expect(page.getByText("Telegram settings updated successfully")).toBeVisible();

  const channel = page.getByRole("form", { name: "The shop's channel" });
  await channel.getByRole("textbox").fill("https://t.me/cedi_news");
  await channel.getByRole("button", { name: "Save Changes" }).click();
  await expect(channel.getByRole("textbox")).toHaveValue("@cedi_news");
  await expect(alerts.getByLabel("Top-up requests")).not.toBeChecked();
  await expect(alerts.getByLabel("Support messages")).toBeChecked();
  await expectAccessible(page);

  await page.goto("/admin/extras");
  const notice = page.getByRole("form", { name: "Notice", exact: true });
  await notice.getByRole("textbox").fill("MTN is slow today.");
  await notice.getByRole("button", { name: "Save Changes" }).click();
  await page.getByRole("button", { name: "Post the saved notice to @cedi_news" }).click();
  await expect(page.getByText("The notice is on its way to the channel")).toBeVisible();
});
