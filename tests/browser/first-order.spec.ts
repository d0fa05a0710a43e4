import type { Locator } from "@playwright/test";
import { withTemporaryShop } from "#tests/temporary-shop";
import { test as base, expect, expectAccessible } from "./support/fixtures";

/** What the path takes now. A step that needs more should be a choice, and not an accident. */
const MAX_TAPS = 19;
const MAX_FIELDS = 9;
const PASSWORD = "a long password";

// Without this, the shared demo shop would be started for its address.
const test = base.extend({ baseURL: undefined });

test("the dashboard's list leads from an empty shop to a delivered order", ({ page, request }) =>
  withTemporaryShop({ demo: "none" }, async (shop) => {
    const effort = { taps: 0, fields: 0 };
    async function tap(control: Locator): Promise<void> {
      effort.taps++;
      await control.click();
    }
    async function fill(label: string, text: string): Promise<void> {
      effort.fields++;
      await page.getByLabel(label, { exact: true }).fill(text);
    }
    const press = (name: string | RegExp) => tap(page.getByRole("button", { name }));
    const next = page.locator("[aria-current=step]");
    const follow = (name: string | RegExp) => tap(next.getByRole("link", { name }));
    async function backAfter(message: string): Promise<void> {
      await expect(page.getByText(message)).toBeVisible();
      await tap(page.getByRole("link", { name: "Back to the set-up list" }));
    }
    const sandboxPage = await (await request.get(shop.sandboxUrl)).text();
    const shownKey = (name: string) => sandboxPage.match(`id="${name}">([^<]+)`)?.[1] ?? "";

    await page.goto(shop.passwordLink ?? "");
    await fill("Choose a password", PASSWORD);
    await fill("Confirm Password", PASSWORD);
    await press("Save and sign in");
    await expect(page.getByText("0 of 6 steps done")).toBeVisible();
    await expectAccessible(page);

    await follow("DataMart");
    await fill("API key", shownKey("DATAMART_API_KEY"));
    await fill("Webhook secret", shownKey("DATAMART_WEBHOOK_SECRET"));
    await fill("Your password", PASSWORD);
    await press("Test and save");
    await backAfter("Saved. DataMart accepts the key.");

    await follow("Paste a price list");
    await fill("Paste your prices", "MTN\n1GB - 5\n2GB - 10\nTelecel\n5GB - 23");
    await press("Preview");
    await press("Save 3 packages");
    await backAfter("3 packages added");

    await expect(next).toContainText("MTN and Telecel: DataMart.");
    await press("Use these routes");

    await follow("Give your MoMo number");
    await fill("MTN number", "0240000000");
    await fill("MTN account name", "My Data Shop");
    await tap(page.getByRole("form", { name: "Mobile-money accounts" }).getByRole("button"));
    await backAfter("Top-ups go to");

    await follow(/^Credit GH₵\s5\.00/);
    await press(/^Credit GH₵\s5\.00/);
    await backAfter("Wallet updated.");

    await follow("Buy MTN 1GB");
    await fill("Receiver phone number", "0240000000");
    await press("Pay with wallet");
    await press(/^Pay GH₵\s5\.00$/);
    await expect(page.getByRole("row").filter({ hasText: "1GB" })).toContainText("Completed");
    await tap(page.getByRole("link", { name: "Admin", exact: true }));
    await expect(page.getByRole("heading", { name: "Your shop is open" })).toBeVisible();

    console.log(`first order: ${JSON.stringify(effort)}`);
    expect(effort.taps).toBeLessThanOrEqual(MAX_TAPS);
    expect(effort.fields).toBeLessThanOrEqual(MAX_FIELDS);
    expect(await (await request.get(`${shop.sandboxUrl}/datamart/orders`)).text()).toContain("0240000000");
  }));
