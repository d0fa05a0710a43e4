import { expect, type Page } from "@playwright/test";

/** Presses a dialog's button. A form's next step is drawn a moment before the form takes taps again. */
export async function pressInDialog(page: Page, name: string | RegExp): Promise<void> {
  const dialog = page.getByRole("dialog");
  const button = dialog.getByRole("button", { name });
  await expect(button).toBeVisible();
  await expect(dialog.locator("[aria-busy]")).toHaveCount(0);
  await button.click();
}
