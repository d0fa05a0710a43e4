import type { Page } from "@playwright/test";
import { oldHashes, oldPassword } from "#tests/old-passwords";
import { expect, expectAccessible, test } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });

async function check(page: Page, rows: string[]): Promise<void> {
  const buffer = Buffer.from(rows.join("\r\n"));
  await page
    .getByLabel("File of users")
    .setInputFiles({ name: "old shop.csv", mimeType: "text/csv", buffer });
  await button(page, "Check file").click();
}

async function typeNewPassword(page: Page, label: string, password: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(password);
  await page.getByLabel("Confirm Password", { exact: true }).fill(password);
}

test("an owner imports a shop, and its people come in by old password, link and code", async ({
  person,
  page,
  shop,
  request,
  expectBalancedBooks,
}) => {
  test.slow();
  const textLike = async (pattern: RegExp) =>
    pattern.exec(await (await request.get(`${shop.sandboxUrl}/sms/inbox`)).text())?.[0];
  const admin = await (await person("Admin")).open("/admin/import-users");
  await button(admin, "Check file").click();
  await expect(admin.getByText("Choose a file that lists your users.")).toBeVisible();
  await check(admin, ["phone,name", "2.33271E+11,Ama"]);
  await expect(admin.getByText("its last digits are lost")).toBeVisible();

  await check(admin, [
    "Mobile;Full name;Role;Active;Wallet;Password;Town",
    "271110001;Ama Mensah;dealer;1;120,50;;Ho",
    "271110002;Kofi Boateng;admin;1;-20;;Wa",
    ...Array.from({ length: 998 }, (_, at) => `27${2_000_000 + at};;agent;1;1;${oldHashes[2]};`),
  ]);
  await admin.getByLabel("Role “dealer”").selectOption("Super Agent");
  await admin.getByLabel("Role “admin”").selectOption("Customer");
  await admin.getByLabel("Active “1”").selectOption("Active");
  await button(admin, "Check again").click();
  const start = button(admin, /Import 1,000 users with GH₵\s1,118.50/);
  await expect(start).toBeVisible();
  await admin.reload();
  await expectAccessible(admin);
  await loseNextReply(admin);
  await start.click();
  await expect(admin.getByText(/Imported [\d,]+ |The connection was lost/).first()).toBeVisible();
  await admin.reload();
  await expect(admin.getByText("Imported 1,000 users from old shop.csv.")).toBeVisible({ timeout: 60_000 });
  await expectBalancedBooks();
  await button(admin, "Send 2 SMS").click();

  const link = /\/welcome\/\w{32}/;
  await expect.poll(() => textLike(link)).toBeDefined();
  await page.goto(await textLike(link));
  await expect(page.getByRole("heading", { name: /Welcome, (Ama|Kofi)/ })).toBeVisible();
  await typeNewPassword(page, "Choose a password", "a first password");
  await button(page, "Save and sign in").click();
  await expect(page).toHaveURL(/\/home/);

  await page.context().clearCookies();
  await page.goto("/");
  await page.getByLabel("Phone Number").fill("0272000000");
  await page.getByLabel("Password", { exact: true }).fill(oldPassword);
  await button(page, "Sign in").click();
  await expect(page).toHaveURL(/\/home/);

  await page.context().clearCookies();
  await page.goto("/?forgot");
  await page.getByRole("link", { name: "No email? Get a code" }).click();
  await expect(page.getByRole("heading", { name: "Reset by code" })).toBeVisible();
  await page.getByLabel("Phone Number").fill("+233 27 200 0001");
  await button(page, "Send code").click();
  const code = /\d{6}(?= is your)/;
  await expect.poll(() => textLike(code)).toBeDefined();
  await page.getByLabel("Code", { exact: true }).fill(await textLike(code));
  await typeNewPassword(page, "New Password", "a second password");
  await button(page, "Reset Password").click();
  await expect(page.getByText("Password reset successfully")).toBeVisible();

  await check(admin, ["phone", ...Array.from({ length: 350 }, (_, at) => `027${3_000_000 + at}`)]);
  await button(admin, "Import 350 users").click();
  await button(admin, "Count them").click({ timeout: 60_000 });
  await expect(button(admin, "Send 350 SMS")).toBeVisible();
});
