import { randomInt } from "node:crypto";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { gotoLive, openLive } from "./support/open-live";
import { openRow } from "./support/open-row";
import { openSection } from "./support/open-section";

test("a newcomer registers, tops up and buys, and sees each of the admin's decisions live", async ({
  page: buyer,
  person,
  expectBalancedBooks,
}) => {
  const serial = randomInt(1_000_000, 9_999_999);
  const username = `efua${serial}`;
  const admin = await openLive(await person("Admin"), "/admin/finance");

  await test.step("register and request a top-up", async () => {
    await buyer.goto("/register");
    await buyer.getByLabel("Username").fill(username);
    await buyer.getByLabel("Phone Number").fill(`054${serial}`);
    await buyer.getByLabel("Email address").fill(`${username}@example.com`);
    await buyer.getByLabel("Password", { exact: true }).fill("a long password");
    await buyer.getByLabel("Confirm Password").fill("a long password");
    await buyer.getByRole("button", { name: "Create Account" }).click();
    await expect(buyer).toHaveURL("/home");
    await gotoLive(buyer, "/home/topup");
    await buyer.getByLabel("Amount").fill("60.50");
    await buyer.getByRole("button", { name: "Pay" }).click();
    await buyer.getByRole("button", { name: "I have paid" }).click();
    await expect(rowOf(buyer, "60.50")).toContainText("Pending");
  });

  await test.step("approval raises the balance on the open page", async () => {
    await confirm(rowOf(admin, username), "Approve");
    await expect(admin.getByText("Request approved successfully")).toBeVisible();
    await expect(buyer.getByRole("region", { name: "Available balance" })).toContainText("GH₵ 60.50");
    await expect(rowOf(buyer, "60.50")).toContainText("Approved");
  });

  await test.step("an order is processed and completed", async () => {
    const receiver = `024${serial}`;
    await openSection(admin, "Orders", "Orders");
    await buy(buyer, receiver);
    await confirm(rowOf(admin, receiver), "Process");
    await expect(rowOf(buyer, receiver)).toContainText("Processing");
    await confirm(rowOf(admin, receiver), "Complete");
    await expect(rowOf(buyer, receiver)).toContainText("Completed");
    await expect(rowOf(admin, receiver).getByRole("button", { name: "Reject" })).toBeDisabled();
  });

  await test.step("a rejection refunds, with its reason", async () => {
    const receiver = `055${serial}`;
    await buy(buyer, receiver);
    await buyer.getByRole("link", { name: "Buy Bundle" }).click();
    const balance = buyer.getByRole("region", { name: "Wallet balance" });
    await expect(balance).toContainText("GH₵ 40.50");
    await openRow(rowOf(admin, receiver));
    await confirm(rowOf(admin, receiver), "Reject", "This number is not in service.");
    await expect(balance).toContainText("GH₵ 50.50");
    await buyer.getByRole("link", { name: "Transactions" }).click();
    await rowOf(buyer, receiver).getByRole("link").first().click();
    await expect(buyer.getByText("This number is not in service.")).toBeVisible();
  });

  await expectBalancedBooks();
});

function rowOf(page: Page, text: string): Locator {
  return page.getByRole("row").filter({ hasText: text });
}

async function buy(page: Page, receiver: string): Promise<void> {
  await page.getByRole("link", { name: "Buy Bundle" }).click();
  await page.getByRole("link", { name: /^MTN/ }).click();
  await page.getByLabel("Offer").selectOption("2GB");
  await page.getByLabel("Receiver").fill(receiver);
  await page.getByRole("button", { name: "Pay with wallet" }).click();
  await page.getByRole("button", { name: /^Pay GH₵\s10\.00$/ }).click();
  await expect(rowOf(page, receiver)).toContainText("Pending");
}

async function confirm(row: Locator, verb: string, reason?: string): Promise<void> {
  await row.getByRole("link", { name: verb }).click();
  const dialog = row.page().getByRole("dialog");
  if (reason) await dialog.getByLabel("Reason").fill(reason);
  await dialog.getByRole("button", { name: verb }).click();
  await expect(dialog).toBeHidden();
}
