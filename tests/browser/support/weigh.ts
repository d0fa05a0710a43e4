import type { Page } from "@playwright/test";
import { gotoLive } from "./open-live";

export const COLD_BYTES = 150_000;
export const REPEAT_BYTES = 15_000;

/** The bytes on the wire, headers included, until the page has loaded all that it loads by itself. */
export async function weigh(page: Page, path: string): Promise<number> {
  await page.goto("about:blank");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  let bytes = 0;
  devtools.on("Network.loadingFinished", ({ encodedDataLength }) => {
    bytes += encodedDataLength;
  });

  await (path === "/" ? page.goto(path) : gotoLive(page, path));
  await page.waitForFunction(() => document.cookie.includes("styles="));
  await page.waitForLoadState("networkidle");
  await devtools.detach();
  return bytes;
}
