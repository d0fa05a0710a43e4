import type { Page } from "@playwright/test";
import type { Person } from "./fixtures";

export async function signIn(page: Page, { phone, password }: Person): Promise<void> {
  await page.getByLabel("Phone Number").fill(phone);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}
