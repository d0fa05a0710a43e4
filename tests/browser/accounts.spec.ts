import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { openRow } from "./support/open-row";

test("someone who forgot their password resets it from their e-mail, or with a link from an admin", async ({
  shop,
  page,
  person,
}) => {
  const user = await person("Customer", { cedis: 12 });
  await page.goto("/");
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await page.getByLabel("Registered email").fill(user.email);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Send Reset Email" }).click();
  await expect(page.getByText("Password reset email sent. Please check your inbox.")).toContainText(
    "If nothing arrives",
  );

  async function choosePassword(password: string): Promise<void> {
    await page.getByLabel("New Password", { exact: true }).fill(password);
    await page.getByLabel("Confirm Password", { exact: true }).fill(password);
    await page.getByRole("button", { name: "Reset Password" }).click();
    await expect(page.getByText("Password reset successfully.")).toBeVisible();
  }

  const emailedLink = page.getByRole("article").getByRole("link");
  await expect(async () => {
    await page.goto(`${shop.sandboxUrl}/email/inbox?to=${encodeURIComponent(user.email)}`);
    expect(await emailedLink.count()).toBe(1);
  }).toPass();
  await emailedLink.click();
  await choosePassword("an e-mailed password");

  const office = await openLive(await person("Admin"), `/admin/users/${user.id}`);
  await expect(office.getByRole("table")).toContainText("Test funds");
  await office.getByLabel("Email", { exact: true }).fill(`Right.${user.email}`);
  await office.getByRole("button", { name: "Save Email" }).click();
  await expect(office.getByText("Email updated successfully")).toBeVisible();
  await expect(office.getByLabel("Email", { exact: true })).toHaveValue(`right.${user.email}`);
  await office.getByRole("button", { name: "Make a reset link" }).click();
  const link = await office.getByLabel("Reset link", { exact: true }).inputValue();
  await expectAccessible(office);

  await page.goto(link);
  await expectAccessible(page);
  await choosePassword("a new password");
  await page.goto(link);
  await expect(page.getByText("This reset link has expired or has already been used.")).toBeVisible();
});

test("a user edits their profile and changes their password", async ({ person }) => {
  const user = await person("SuperAgent");
  const page = await openLive(user, "/home/user-details");
  await expect(page.getByLabel("Email")).toHaveAccessibleDescription("Email cannot be changed");
  await page.getByLabel("Username").fill(`New ${user.username}`);
  await page.getByRole("button", { name: "Update Profile" }).click();
  await expect(page.getByText("Profile updated successfully")).toBeVisible();
  await expect(page.getByLabel("Username")).toHaveValue(`new ${user.username}`);

  const confirmation = page.getByLabel("Confirm Password", { exact: true });
  await page.getByLabel("Current Password", { exact: true }).fill(user.password);
  await page.getByLabel("New Password", { exact: true }).fill("a new password");
  await confirmation.fill("a slip");
  await page.getByRole("button", { name: "Change Password" }).click();
  await expect(confirmation).toHaveAccessibleDescription("Passwords do not match");
  await expectAccessible(page);
  await confirmation.fill("a new password");
  await page.getByRole("button", { name: "Change Password" }).click();
  await expect(page.getByText("Password changed.")).toBeVisible();
  await expect(confirmation).toBeEmpty();
});

test("a change of level and a ban reach the user's open page, and markup in a name stays text", async ({
  person,
}) => {
  const user = await person();
  const username = `<img src=x><b>${user.username}</b>`;
  await user.api.put("/user/update-profile", { username });
  const theirs = await openLive(user, "/home/user-details");
  const page = await openLive(await person("Admin"), "/admin/users");
  const dialog = page.getByRole("dialog");

  await page.getByLabel("Search Users").fill(`+233 ${user.phone.slice(1)}`);
  await expect(page.getByRole("table").locator("tbody tr")).toHaveCount(1);
  await expect(page.getByRole("link", { name: username })).toBeVisible();
  await expectAccessible(page);
  await openRow(page.getByRole("row", { name: username }));
  await page.getByRole("link", { name: "Change level" }).click();
  await dialog.getByLabel("Level").selectOption("Super Agent");
  await dialog.getByRole("button", { name: "Save level" }).click();
  await expect(page.getByText("User level updated successfully")).toBeVisible();
  await expect(theirs.getByRole("main").getByText("Super Agent")).toBeVisible();

  await page.getByRole("link", { name: "Ban", exact: true }).click();
  await dialog.getByRole("button", { name: "Ban user" }).press("Enter");
  await expect(page.getByText("User status updated successfully")).toBeVisible();
  await expect(theirs.getByText("This account has been banned.")).toBeVisible();
});
