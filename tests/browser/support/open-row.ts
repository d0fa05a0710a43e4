import type { Locator } from "@playwright/test";

/** Opens a row of a list on a phone, which shows the rest of its facts and buttons. */
export async function openRow(row: Locator): Promise<void> {
  await row.getByLabel("Whole row").click();
}
