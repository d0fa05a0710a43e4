import type { Page, Request } from "@playwright/test";
import { type Api, send } from "#tests/http";
import { newPayer } from "#tests/payer-phone";
import type { LocalShop } from "../../../cli/local/start-shop";
import { chooseBundle, endOrder, expectHeadline, payButton } from "./guest";

export const GUEST_BYTES = 50_000;
export const GUEST_TAPS = 5;

/** How long the page is left to poll, on its own clock: a slow payer, and then a supplier. */
const APPROVAL_SECONDS = 45;
const DELIVERY_SECONDS = 120;

interface Journey {
  shop: Pick<LocalShop, "url" | "sandboxUrl">;
  adminApi: Api;
  path: string;
  /** Called with the form filled in, at the prompt, and at the end. */
  inspect?: (page: Page) => Promise<void>;
}

/** A guest's purchase from the link to "Delivered": its taps, and its bytes in both directions with headers. */
export async function measurePurchase(
  page: Page,
  { shop, adminApi, path, inspect }: Journey,
): Promise<{ taps: number; bytes: number; firstBytes: number; polls: number }> {
  const requests: { url: string; bytes: Promise<number> }[] = [];
  page.on("request", (request) => requests.push({ url: request.url(), bytes: bytesOf(request) }));
  const sizes = (): Promise<number[]> => Promise.all(requests.map(({ bytes }) => bytes));
  let taps = 0;
  await page.exposeFunction("countTap", () => taps++);
  await page.addInitScript("addEventListener('pointerdown', () => countTap())");
  await page.clock.install();
  async function pass(seconds: number): Promise<void> {
    for (let second = 0; second < seconds; second++) await page.clock.runFor(1000).then(sizes);
  }

  const payer = newPayer(shop);
  await page.goto(path);
  await chooseBundle(page, payer.phone);
  await inspect?.(page);
  await payButton(page).click();
  await expectHeadline(page, "Approve the payment");
  await inspect?.(page);
  await pass(APPROVAL_SECONDS);
  await payer.answer("approve");
  await pass(15);
  await expectHeadline(page, "Paid, being sent");
  await pass(DELIVERY_SECONDS);
  await endOrder(page, adminApi, "completed");
  await pass(30);
  await expectHeadline(page, "Delivered");
  await inspect?.(page);

  const all = await sizes();
  return {
    taps,
    bytes: all.reduce((sum, bytes) => sum + bytes, await faviconBytes(shop.url)),
    firstBytes: all[0] ?? 0,
    polls: requests.filter(({ url }) => url.includes("seen=")).length,
  };
}

async function bytesOf(request: Request): Promise<number> {
  return Object.values(await request.sizes()).reduce((sum, bytes) => sum + Math.max(bytes, 0), 0);
}

/** Playwright does not report the request for a favicon. A kilobyte allows for its headers both ways. */
async function faviconBytes(shopUrl: string): Promise<number> {
  return (await (await send(`${shopUrl}/favicon.svg`)).arrayBuffer()).byteLength + 1000;
}
