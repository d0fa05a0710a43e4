import type { Page } from "@playwright/test";

/** Holds a page's scripts back, as a slow network does, until the function that it gives is called. */
export async function holdScripts(page: Page): Promise<() => void> {
  let send = (): void => {};
  const sent = new Promise<void>((resolve) => {
    send = resolve;
  });
  await page.route(/\/assets\/.*\.js/, (route) => sent.then(() => route.continue()));
  return send;
}
