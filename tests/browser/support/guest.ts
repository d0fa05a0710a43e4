import { expect, type Locator, type Page } from "@playwright/test";
import type { Api } from "#tests/http";

/** Taps the network, the bundle and the number's field, and types the number. */
export async function chooseBundle(page: Page, receiver: string, bundle = "MTN 1GB"): Promise<void> {
  const [network = "", offer] = bundle.split(" ");
  await page.getByRole("group", { name: "Network" }).getByText(network, { exact: true }).click();
  await page
    .getByRole("group", { name: `${network} bundles` })
    .getByText(new RegExp(`^${offer} `))
    .click();
  await page.getByLabel("Number to receive the data").click();
  await page.getByLabel("Number to receive the data").fill(receiver);
}

export function payButton(page: Page): Locator {
  return page.getByRole("button", { name: /^Pay GH₵/ });
}

export async function expectHeadline(page: Page, title: string): Promise<void> {
  // Long enough for a page without scripts to refresh itself.
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title, { timeout: 45_000 });
}

/** As an admin, ends the order whose receipt the page shows. */
export async function endOrder(
  page: Page,
  adminApi: Api,
  status: "completed" | "rejected",
  reason?: string,
): Promise<void> {
  const path = `/order/update-status/${await referenceOn(page)}`;
  await adminApi.put(path, { status: "processing" });
  await adminApi.put(path, { status, reason });
}

export function referenceOn(page: Page): Promise<string> {
  return page.locator("dt:text-is('Reference') + dd").innerText();
}
