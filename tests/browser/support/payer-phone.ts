import type { Locator, Page } from "@playwright/test";
import type { LocalShop } from "../../../cli/local/start-shop";

/** The latest prompt or code that this number was sent, on the sandbox's phone in a new tab. */
export async function latestPrompt(page: Page, { sandboxUrl }: LocalShop, phone: string): Promise<Locator> {
  const tab = await page.context().newPage();
  await tab.goto(`${sandboxUrl}/paystack/phone`);
  return tab.getByRole("article", { name: phone }).first();
}
