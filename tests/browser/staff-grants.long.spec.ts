import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive, openLive } from "./support/open-live";

test("staff look up top-ups once allowed, and approve them up to their total, but never their own", async ({
  person,
  expectBalancedBooks,
}) => {
  const [staff, payer] = [await person("Admin"), await person()];
  const ask = async (who: typeof payer, amount: number) =>
    (await who.api.post<{ rechargeId: string }>("/recharge", { amount })).rechargeId;
  const [first, second, own] = [await ask(payer, 60), await ask(payer, 70), await ask(staff, 50)];
  const owner = await openLive(await person("Admin"), `/admin/users/${staff.id}`);
  await owner.getByRole("link", { name: "Change level" }).click();
  await owner.getByRole("dialog").getByRole("combobox").selectOption("Staff (orders only)");
  await owner.getByRole("button", { name: "Save level" }).click();
  const grants = owner.getByRole("form", { name: "Staff permissions" });
  await grants.getByLabel("Look up top-ups and payments").check();
  const page = await staff.open();
  await page.goto("/admin/finance");
  await expect(page).toHaveURL(/\/home$/);

  await grants.getByRole("button", { name: "Save Changes" }).click();
  await expect(owner.getByText(/may look up top-ups and payments/)).toBeVisible();
  await gotoLive(page, "/admin/finance");
  await expect(page.getByRole("main")).toContainText(first);
  await expect(page.getByRole("link", { name: /^Approve/, includeHidden: true })).toHaveCount(0);

  await grants.getByLabel("Approve top-ups").fill("100");
  await grants.getByRole("button", { name: "Save Changes" }).click();
  await expect(page.getByRole("link", { name: /^Approve/, includeHidden: true }).first()).toBeAttached();
  await expectAccessible(page);
  const open = (reference: string) =>
    gotoLive(page, `/admin/finance?decision=approved&reference=${reference}`);
  await open(first);
  await page.getByRole("button", { name: /Approve top-up/ }).click();
  await expect(page.getByText(/GH₵\s60\.00 went to/)).toBeVisible();
  await open(second);
  await expect(page.getByRole("dialog")).toContainText(/GH₵\s40\.00 left/);
  await open(own);
  await expect(page.getByRole("dialog")).toContainText("You cannot decide your own top-up");
  expect((await payer.api.get("/user/me")).balance).toBe(60);
  await expectBalancedBooks();
});
