import type { Page } from "@playwright/test";

/** The page's next form reaches the shop, and the answer never comes back. */
export async function loseNextReply(page: Page): Promise<void> {
  await dropNextPost(page, { reachesShop: true });
}

/** The page's next form never reaches the shop. */
export async function loseNextRequest(page: Page): Promise<void> {
  await dropNextPost(page, { reachesShop: false });
}

async function dropNextPost(page: Page, { reachesShop }: { reachesShop: boolean }): Promise<void> {
  let lost = false;
  await page.route(/\/(home|admin)\b/, async (route) => {
    if (lost || route.request().method() !== "POST") return route.fallback();
    lost = true;
    if (reachesShop) await route.fetch({ maxRedirects: 0 });
    await route.abort();
  });
}
