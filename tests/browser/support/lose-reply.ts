import type { Page } from "@playwright/test";

/** The page's next form reaches the shop, and the answer never comes back. */
export async function loseNextReply(page: Page): Promise<void> {
  let lost = false;
  await page.route(/\.data/, async (route) => {
    if (lost || route.request().method() !== "POST") return route.continue();
    lost = true;
    await route.fetch();
    await route.abort();
  });
}
