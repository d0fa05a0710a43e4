import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { openRow } from "./support/open-row";

test("a wallet is found by name or number, credited once, and never overdrawn", async ({
  person,
  expectBalancedBooks,
}) => {
  const user = await person();
  const page = await openLive(await person("Admin"), "/admin/finance");
  const who = page.getByLabel("User", { exact: true });
  const amount = page.getByLabel("Amount");
  const execute = page.getByRole("button", { name: "Execute" });
  const dialog = page.getByRole("dialog");

  await expect(execute).toBeDisabled();
  await who.fill("nobody at all");
  await amount.fill("25.50");
  await execute.click();
  await expect(who).toHaveAccessibleDescription("No user has that username or phone number.");
  await who.fill(`+233 ${user.phone.slice(1)}`);
  await page.getByRole("button", { name: user.username }).click();
  await expect(who).toHaveValue(user.username);
  await expectAccessible(page);
  await execute.click();
  await dialog.getByLabel("Reason").fill("Paid in cash");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Credit" }).dblclick();
  await expect(page.getByText(`The new balance of ${user.username} is GH₵ 25.50.`)).toBeVisible();
  await expect(amount).toHaveValue("");

  await who.fill(user.phone);
  await amount.fill("25.51");
  await page.getByLabel("Credit or debit").selectOption("Debit");
  await execute.click();
  await dialog.getByRole("button", { name: "Debit" }).click();
  await expect(dialog.getByRole("alert")).toContainText("cannot be overdrawn");
  await dialog.getByRole("link", { name: "Cancel" }).click();
  await expect(dialog).toBeHidden();
  await amount.fill("0.50");
  await execute.click();
  await expect(dialog.getByLabel("Reason")).toHaveAccessibleDescription(
    new RegExp(`${user.username} sees it on their statement`),
  );
  await dialog.getByRole("button", { name: "Debit" }).click();
  await expect(page.getByText("is GH₵ 25.00.")).toBeVisible();
  await expectBalancedBooks();
});

test("a declined top-up credits nothing and keeps its reason", async ({ person, expectBalancedBooks }) => {
  const user = await person();
  await user.api.post("/recharge", { amount: 70 });
  const page = await openLive(await person("Admin"), `/admin/finance?q=${user.username}`);
  await openRow(page.getByRole("row", { name: user.username }));
  await page.getByRole("link", { name: "Decline" }).click();
  await page.getByLabel("Reason").fill("No payment arrived");
  await page.getByRole("dialog").getByRole("button", { name: "Decline" }).click();
  await expect(page.getByRole("row", { name: user.username })).toContainText("DeclinedNo payment arrived");
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 0 });
  await expectBalancedBooks();
});

test("a bulk rejection says how many it touches, and names the order that it skipped", async ({
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const user = await person("Customer", { cedis: 30 });
  const buy = () =>
    user.api.post<{ _id: string; reference: string }>("/order/create", {
      network: "MTN",
      offer: "2GB",
      receiver: "0241234567",
    });
  const [delivered] = await Promise.all([buy(), buy(), buy()]);
  for (const status of ["processing", "completed"])
    await adminApi.put(`/order/update-status/${delivered._id}`, { status });

  const page = await openLive(await person("Admin"), "/admin");
  const tile = page.getByRole("main").getByRole("link", { name: /^Orders/ });
  await expect(tile).toContainText(/\d\+? waiting/);
  await expectAccessible(page);
  await tile.click();
  await page.getByRole("searchbox").fill(user.username);
  await expect(page).toHaveURL(/q=customer/);
  await page.getByLabel("Select all").check();
  await expect(page.getByRole("button", { name: "Complete 0" })).toBeDisabled();
  await expectAccessible(page);
  const lines = await page
    .getByText("0241234567")
    .first()
    .evaluate((number) => number.getClientRects().length);
  expect(lines, "lines that the beneficiary's number takes").toBe(1);
  await page.getByRole("button", { name: "Reject 2" }).click();
  await expect(page.getByRole("dialog")).toContainText("1 order will be skipped.");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Reject 2 orders" }).click();
  await expect(
    page.getByText(
      `2 orders rejected and refunded. 1 skipped. ${delivered.reference}: This order is already completed.`,
    ),
  ).toBeVisible();
  await expect(page.getByLabel("Select all")).not.toBeChecked();
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 20 });

  const rows = page.getByRole("row", { name: /MTN/ });
  await expect(page.getByLabel("Status")).toBeHidden();
  await page.getByLabel("Filters").check();
  await page.getByLabel("Status").selectOption("Rejected");
  await expect(rows).toHaveText([/Rejected/, /Rejected/]);
  await page.getByLabel("Network").selectOption("Telecel");
  await page.getByRole("link", { name: "Show all" }).click();
  await expect(page.getByLabel("Network")).toHaveValue("");
  await expectBalancedBooks();
});

test("the sections are tabs on a phone and a sidebar at a desk, where / starts a search", async ({
  person,
}) => {
  const admin = await person("Admin");
  const page = await openLive(admin, "/admin");
  const sections = page.getByRole("navigation", { name: "Sections" });
  await sections.locator("summary", { hasText: "Reports" }).click();
  await expectAccessible(page);
  await sections.getByRole("link", { name: "Audit log" }).click();
  await expect(page).toHaveURL(/admin\/audit/);
  await expect(sections.getByRole("link", { name: "Audit log" })).toBeHidden();

  await page.setViewportSize({ width: 1280, height: 640 });
  await expect(sections.getByRole("link", { name: "Audit log" })).toHaveAttribute("aria-current", "page");
  await expect(sections.getByRole("link", { name: "Audit log" })).toBeInViewport({ ratio: 1 });
  await page.keyboard.type(`/${admin.phone}\n`);
  await expect(page.getByRole("region", { name: "Users" })).toContainText(admin.username);
  await expectAccessible(page);
});
