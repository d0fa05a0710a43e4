import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

test("an announcement is previewed, sent once, and lights the badge of an open page", async ({ person }) => {
  const agent = await openLive(await person("SuperAgent"), "/home");
  const admin = await openLive(await person("Admin"), "/admin/announcements");
  const form = admin.getByRole("form", { name: "New announcement" });
  await form.getByLabel("To", { exact: true }).selectOption("Super Agents");
  await form.getByLabel("Message").fill("New <b>prices</b>: example.com/prices.");
  await form.getByRole("button", { name: "Preview" }).click();
  await form.getByRole("button", { name: /^Send to/ }).dblclick();
  await expect(admin.getByText(/The announcement is in the app/)).toBeVisible();
  await expect(form.getByLabel("Message")).toBeEmpty();
  await expectAccessible(admin);

  await agent.getByRole("link", { name: "Notifications, 1 unread" }).click();
  await expect(agent.getByText("New <b>prices</b>")).toBeVisible();
  await expect(agent.getByRole("link", { name: "example.com/prices" })).toHaveAttribute(
    "href",
    "https://example.com/prices",
  );
  await expect(agent.getByRole("link", { name: "Notifications", exact: true })).toBeVisible();
  await expectAccessible(agent);
});
