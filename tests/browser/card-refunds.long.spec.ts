import type { Page } from "@playwright/test";
import { expect, expectAccessible, type Person, test } from "./support/fixtures";
import { gotoLive } from "./support/open-live";

const phone = { viewport: { width: 360, height: 640 } };

/** Starts a checkout and pays it at the sandbox. Gives the page that the payer returns to. */
async function pay(user: Person, path: string, body: object) {
  const { reference, authorizationUrl } = await user.api.post(path, body);
  const page = await user.open(authorizationUrl, phone);
  await page.getByRole("button", { name: /^Pay GH₵/ }).click();
  await expect(page.getByRole("heading", { name: "Payment" })).toBeVisible();
  return { page, reference, dashboard: authorizationUrl.replace(/checkout\/.*/, "payments") };
}

async function refund(page: Page, paid: { reference: string; dashboard: string }, amount: string) {
  await page.goto(paid.dashboard);
  const entry = page.getByRole("article").filter({ hasText: paid.reference });
  await entry.getByLabel("Amount").fill(amount);
  await entry.getByRole("button", { name: "Refund", exact: true }).click();
  await expect(entry).toContainText(`${amount}: processed`);
  await page.goto(`/admin/payments/${paid.reference}`);
  await page.getByRole("link", { name: "Book a reversal" }).click();
  await expect(page.getByLabel("Amount")).toHaveValue(amount);
}

async function book(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Book reversal" }).click();
  await expect(page.getByText("The reversal is booked.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Book a reversal" })).toBeHidden();
}

test("an admin books two part refunds at Paystack's amounts, without scripts", async ({
  person,
  expectBalancedBooks,
}) => {
  const user = await person();
  const paid = await pay(user, "/recharge/checkout", { amount: 200 });
  const desk = await (await person("Admin")).open(undefined, { ...phone, javaScriptEnabled: false });
  await refund(desk, paid, "50.00");
  await book(desk);
  await expect(paid.page.getByText("Partly reversed")).toBeVisible();
  await refund(desk, paid, "156.00");
  await expect(desk.getByText(/6\.00 of this is the payment fee/)).toBeVisible();
  await book(desk);
  await expect(
    paid.page.getByText(/206\.00 of this payment back, including GH₵\s6\.00 of the fee/),
  ).toBeVisible();
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 0 });
  await expectBalancedBooks();
});

test("a card order's receipt and cancel dialog say what was paid and what comes back", async ({
  person,
  expectBalancedBooks,
}) => {
  const user = await person();
  const paid = await pay(user, "/order/checkout", { network: "MTN", offer: "1GB", receiver: "0240000042" });
  const { page } = paid;
  await page.getByRole("link", { name: "See your order" }).click();
  await expect(page.getByRole("main")).toContainText(
    /Price\s*GH₵\s5\.00\s*Payment fee\s*GH₵\s0\.15\s*Total paid\s*GH₵\s5\.15/,
  );
  await expect(page.getByRole("link", { name: paid.reference })).toBeVisible();

  const desk = await (await person("Admin")).open();
  await refund(desk, paid, "2.00");
  await expectAccessible(desk);
  await book(desk);
  await expect(page.getByText("Sent back by Paystack", { exact: true })).toBeVisible();
  await page.getByRole("link", { name: "Cancel order" }).click();
  await expect(page.getByRole("dialog")).toContainText(
    /3\.00 goes back to your wallet.*fee of GH₵\s0\.15 is kept/,
  );
  await page.getByRole("button", { name: "Cancel order" }).click();
  await expect(page.getByText(/3\.00 is back in your wallet/)).toBeVisible();
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 3 });
  await expectBalancedBooks();
});

test("Transactions leads to a payment that is not confirmed", async ({ person }) => {
  const user = await person();
  for (const amount of [50, 60, 70]) await user.api.post("/recharge/checkout", { amount });
  await user.api.post("/order/checkout", { network: "MTN", offer: "1GB", receiver: "0240000042" });
  const page = await user.open("/home/my-transactions", phone);
  await expectAccessible(page);
  await page.getByRole("link", { name: "MTN 1GB for 0240000042" }).click();
  await expect(page.getByText("No payment has reached us.")).toBeVisible();
});

test("an open reversal dialog follows its order", async ({ person, adminApi }) => {
  const user = await person();
  const paid = await pay(user, "/order/checkout", { network: "MTN", offer: "1GB", receiver: "0240000042" });
  const desk = await (await person("Admin")).open();
  await refund(desk, paid, "5.15");
  await gotoLive(desk, `/admin/payments/${paid.reference}?do=reverse`);
  await expect(desk.getByText("Nobody has taken the order")).toBeVisible();
  const { orderReference } = await user.api.get(`/payment/${paid.reference}`);
  await adminApi.put(`/order/update-status/${orderReference}`, { status: "processing" });
  await expect(desk.getByText("The order stays as it is")).toBeVisible();
});

test("what a wallet lacks of a refund is recorded as a debt", async ({
  person,
  fund,
  expectBalancedBooks,
}) => {
  const user = await person();
  const paid = await pay(user, "/recharge/checkout", { amount: 200 });
  await fund(user, -180);
  const desk = await (await person("Admin")).open(undefined, phone);
  await refund(desk, paid, "50.00");
  await desk.getByLabel(/Record GH₵\s30.00 as a debt/).check();
  await desk.getByRole("button", { name: /30.00 as a debt/ }).click();
  await expect(paid.page.getByText(/30.00 was recorded as a debt/)).toBeVisible();
  expect(await user.api.get("/user/me")).toMatchObject({ balance: 0, debt: 30 });
  await expectBalancedBooks();
});
