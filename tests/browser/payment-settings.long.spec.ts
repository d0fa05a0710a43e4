import type { Page } from "@playwright/test";
import { newPayer } from "#tests/payer-phone";
import { expect, expectAccessible, test } from "./support/fixtures";
import { chooseBundle, expectHeadline, payButton } from "./support/guest";
import { openLive } from "./support/open-live";

// The shop is shared with other tests.
test.afterEach(async ({ adminApi }) => {
  await adminApi.put("/admin/payment-settings", { minTopUp: 50, cardFeePercent: 3 });
  await adminApi.put("/extra/momo-details", { momoPhoneNumber: "", momoAccountName: "" });
  await adminApi.put("/extra/momo-details", {
    momoPhoneNumber: "0240000000",
    momoAccountName: "Demo account (send no money)",
  });
});

async function save(desk: Page, form: string, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await desk.getByLabel(label).fill(value);
  await desk.getByRole("form", { name: form }).getByRole("button", { name: "Save Changes" }).click();
}

test("a payer sees the owner's minimum, accounts and steps, and the owner sees which account was paid", async ({
  person,
}) => {
  const owner = await person("Admin");
  const desk = await openLive(owner, "/admin/payment-settings");
  await save(desk, "Minimum and fee", { "Minimum top-up": "20", "Card fee": "30" });
  await expect(desk.getByText("Enter a percentage from 0 to 10%")).toBeVisible();
  await save(desk, "Minimum and fee", { "Card fee": "2.5" });
  await expect(desk.getByText("the card fee is 2.5%")).toBeVisible();
  await save(desk, "Mobile-money accounts", {
    "Telecel number": "020 000 0005",
    "Telecel account name": "Ama Data",
  });
  await expect(desk.getByText(/Top-ups go to MTN.*Telecel 020 000 0005/)).toBeVisible();
  await expectAccessible(desk);

  const payer = await person();
  const page = await openLive(payer, "/home/topup");
  await expect(page.getByText(/At least GH₵\s20\.00/)).toBeVisible();
  await page.getByLabel("Amount").fill("600");
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  const notice = page.getByRole("dialog");
  await expect(notice).toContainText(/waits for the shop's approval.*0240000000.*0200000005.*Dial \*170#/);
  await expectAccessible(page);
  await notice.getByLabel("Account that you paid").selectOption("Telecel");
  await notice.getByRole("button", { name: "I have paid" }).click();
  await expect(notice).toBeHidden();
  const [{ rechargeId }] = await payer.api.get("/recharge");
  await desk.goto(`/admin/finance?decision=approved&reference=${rechargeId}`);
  await expect(desk.getByRole("dialog")).toContainText("The Telecel account");
});

test("a page that showed the old fee does not charge the new one unasked", async ({
  page: guest,
  shop,
  person,
  adminApi,
}) => {
  const live = await openLive(await person(), "/home/topup?amount=100&instant");
  const still = await (await person()).open("/home/buy/mtn?offer=1GB&receiver=0241234567&step=confirm", {
    javaScriptEnabled: false,
  });
  await guest.goto("/buy");
  await chooseBundle(guest, newPayer(shop).phone);
  await adminApi.put("/admin/payment-settings", { cardFeePercent: 4 });

  const pay = live.getByRole("button", { name: /^Pay GH₵\s104\.00/ });
  await expect(pay).toBeDisabled();
  await live.getByLabel(/I accept the new fee of GH₵\s4\.00/).check();
  await expect(pay).toBeEnabled();

  await still.getByRole("button", { name: /^Pay without wallet/ }).press("Enter");
  await expect(still.getByRole("dialog")).toContainText(/The fee is now GH₵\s0\.20.*Fee \(4%\)/);

  await payButton(guest).click();
  await expect(guest.getByRole("main")).toContainText(/Fee \(4%\).*The fee is now/);
  await payButton(guest).click();
  await expectHeadline(guest, "Approve the payment");
});
