import type { Page } from "@playwright/test";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
export const PAY = { name: /^Pay GH₵/ };
export const LOT = /\/home\/lots\/\w+/;

export const numberOf = (place: number): string => `024700${String(place).padStart(4, "0")}`;
export const storedCart = (page: Page): Promise<string | null> =>
  page.evaluate(() => localStorage.getItem("cart"));

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Paste orders").tap();
  await page.keyboard.insertText(text);
}
