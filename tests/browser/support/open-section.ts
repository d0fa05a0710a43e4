import type { Page } from "@playwright/test";

/** Goes to a page of the admin area by a phone's tabs. */
export async function openSection(page: Page, tab: string, section: string): Promise<void> {
  const tabs = page.getByRole("navigation", { name: "Sections" });
  await tabs.locator("summary", { hasText: tab }).click();
  await tabs.getByRole("link", { name: new RegExp(`^${section}`) }).click();
}
