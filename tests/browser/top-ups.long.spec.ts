import type { APIRequestContext, Page } from "@playwright/test";
import type { Api } from "#tests/http";
import type { LocalShop } from "../../cli/local/start-shop";
import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";
import { openRow } from "./support/open-row";

let texts = 0;

/** Starts MTN's chain anew, and has the phone forward a payment that follows from it. */
async function pay(
  { shop, request, adminApi }: { shop: LocalShop; request: APIRequestContext; adminApi: Api },
  cedis: number,
  reference: string,
): Promise<string> {
  const id = String(81_000_000_000 + ++texts);
  await adminApi.put("/admin/momo-balance", { account: "MTN", balance: texts * 1000 });
  const text = `Payment received for GHS ${cedis}.00 from AMA TEST Current Balance: GHS ${texts * 1000 + cedis}.00 . Reference: ${reference}. Transaction ID: ${id}. TRANSACTION FEE: 0.00`;
  await request.post(`${shop.sandboxUrl}/momo/phone`, { form: { from: "MobileMoney", text } });
  return id;
}

async function openNotice(page: Page, amount: string): Promise<string> {
  await page.getByLabel("Amount").fill(amount);
  await page.getByRole("button", { name: "Pay", exact: true }).click();
  await expect(page).toHaveURL(/code=/);
  const code = new URL(page.url()).searchParams.get("code") ?? "";
  await expect(page.getByRole("dialog")).toContainText(code);
  return code;
}

test("an open notice says that its payment waits, and then that it was received", async ({
  shop,
  request,
  adminApi,
  person,
}) => {
  const payer = await person();
  const page = await openLive(payer, "/home/topup");
  const code = await openNotice(page, "600");
  const id = await pay({ shop, request, adminApi }, 600, code);
  await expect(page.getByText("Received, waiting for approval")).toBeVisible();
  await expectAccessible(page);

  await payer.api.post("/recharge", { amount: 600, transactionId: id });
  await adminApi.put(`/recharge/${code}/approve`);
  await expect(page.getByText("Received", { exact: true })).toBeVisible();
  await page.reload();
  await expect(page.getByRole("dialog")).toContainText(code);
  await expect(page.getByRole("button", { name: "I have paid" })).toHaveCount(0);
  await page.getByRole("link", { name: "Done" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  expect(await openNotice(page, "600")).not.toBe(code);
  await expect(page.getByRole("dialog")).toContainText("is already in your wallet");
});

test("without scripts, Back and reload keep the notice's code, and another user's is not shown", async ({
  shop,
  request,
  adminApi,
  person,
}) => {
  const payer = await person();
  const page = await payer.open("/home/topup", { javaScriptEnabled: false, reducedMotion: "reduce" });
  const code = await openNotice(page, "50");
  await expect(page.getByRole("button", { name: "I have paid" })).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "I have paid" }).click();
  await expect(page.getByText("Recharge request submitted")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toContainText(code);
  await page.getByRole("button", { name: "I have paid" }).click();
  await expect(page.getByText("Recharge request submitted")).toBeVisible();
  await page.goBack();
  await pay({ shop, request, adminApi }, 50, code);
  await page.reload();
  await expect(page.getByText("Received", { exact: true })).toBeVisible();
  expect(await payer.api.get("/recharge")).toMatchObject([{ _id: code, status: "approved" }]);

  const stranger = await (await person()).open(page.url());
  await expect(stranger.getByRole("dialog")).toContainText("Send");
  await expect(stranger.getByRole("dialog")).not.toContainText(code);
});

test("Approve shows the text, offers the amount that arrived, and asks before any other", async ({
  shop,
  request,
  adminApi,
  person,
  expectBalancedBooks,
}) => {
  const payer = await person();
  const { _id } = await payer.api.post("/recharge", { amount: 6000 });
  const page = await openLive(await person("Admin"), `/admin/finance?decision=approved&reference=${_id}`);
  await expect(page.getByLabel("Amount to credit")).toHaveValue("6000.00");
  await pay({ shop, request, adminApi }, 600, _id);
  await expect(page.getByRole("dialog")).toContainText("Payment received for GHS 600.00");
  await expect(page.getByLabel("Amount to credit")).toHaveValue("600.00");
  await expectAccessible(page);

  await page.getByLabel("Amount to credit").fill("6000");
  await page.getByRole("button", { name: "Approve top-up" }).click();
  await expect(page.getByRole("alert")).toContainText("Its text says GH₵ 600.00");
  await expect(page.getByLabel("Overrule the text")).toBeVisible();
  await page.getByLabel("Amount to credit").fill("600");
  await page.getByRole("button", { name: `GH₵ 600.00 to ${payer.username}` }).click();
  await expect(page.getByRole("row", { name: _id })).toContainText("Asked for GH₵ 6,000.00");
  expect(await payer.api.get("/user/me")).toMatchObject({ balance: 600 });
  await expectBalancedBooks();
});

test("a match to another user's top-up is warned of, and undone", async ({
  shop,
  request,
  adminApi,
  person,
  expectBalancedBooks,
}) => {
  const [payer, other] = [await person(), await person()];
  await adminApi.put(`/recharge/${(await other.api.post("/recharge", { amount: 77 }))._id}/approve`);
  const transactionId = await pay({ shop, request, adminApi }, 77, "data");
  await payer.api.post("/recharge", { amount: 77, transactionId });
  const page = await openLive(await person("Admin"), "/admin/momo?all");
  await openRow(page.getByRole("row").filter({ hasText: "Already approved" }).first());
  await page.getByRole("link", { name: "Already approved" }).first().click();
  await expect(page.getByRole("dialog")).toContainText(`If this payment is from ${payer.username}`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText(/Recorded as the payment/)).toBeVisible();

  await page.getByRole("link", { name: "Undo the match" }).first().click();
  await page.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText(/was undone, so only an admin/)).toBeVisible();
  await page.getByRole("link", { name: "Credit a user" }).first().click();
  await page.getByRole("button", { name: "Credit GH₵ 77.00" }).click();
  await expect(page.getByText(`Credited GH₵ 77.00 to ${payer.username}`)).toBeVisible();
  await expectBalancedBooks();
});

test("an eleventh request is refused in words, and an admin declines the ten in bulk", async ({
  person,
  adminApi,
}) => {
  const user = await person();
  for (let count = 0; count < 10; count++) await user.api.post("/recharge", { amount: 50 });
  const own = await openLive(user, "/home/topup?amount=60");
  await own.getByRole("button", { name: "I have paid" }).click();
  await expect(own.getByRole("alert")).toContainText("You already have 10 top-ups waiting");

  const [first, second] = await user.api.get("/recharge");
  const page = await openLive(await person("Admin"), `/admin/finance?q=${user.username}`);
  for (const { _id } of [first, second]) await page.getByLabel(`Select ${_id}`).check();
  await page.getByRole("button", { name: "Decline 2" }).click();
  await expect(page.getByRole("dialog", { name: "Decline 2 top-ups?" })).toBeVisible();
  await adminApi.put(`/recharge/${first._id}/approve`);
  await page.getByRole("dialog").getByRole("button", { name: "Decline 1 top-up" }).click();
  await expect(
    page.getByText(`1 top-up declined. 1 skipped. ${first._id}: This top-up was already approved.`),
  ).toBeVisible();

  await openRow(page.getByRole("row", { name: "Pending" }).first());
  await page.getByRole("link", { name: "Decline", exact: true }).first().click();
  await page.getByRole("link", { name: "See all that" }).click();
  await page.getByRole("button", { name: "Decline 8 top-ups" }).click();
  await expect(page.getByText("8 top-ups declined.")).toBeVisible();
  expect(await user.api.get("/recharge?status=pending")).toEqual([]);
});
