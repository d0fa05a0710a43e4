import type { Page } from "@playwright/test";
import type { Person } from "./fixtures";

/** Opens a signed-in page, and waits until its scripts run and its socket has caught up. */
export async function openLive(person: Person, path: string): Promise<Page> {
  const page = await person.open();
  await gotoLive(page, path);
  return page;
}

export async function gotoLive(page: Page, path: string): Promise<void> {
  // The page that was open before may still be reloading its own data.
  let isOpen = false;
  const caughtUp = page.waitForEvent(
    "requestfinished",
    (request) => isOpen && request.url().includes(".data"),
  );
  await page.goto(path, { waitUntil: "commit" });
  isOpen = true;
  await caughtUp;
}
