import { expect, expectAccessible, test } from "./support/fixtures";

test("an agent's pasted names stay on her orders, and her sales show her profit and customers", async ({
  person,
}) => {
  const agent = await person("Agent", { cedis: 20 });
  const page = await agent.open("/home/cart");
  await page.getByRole("textbox").fill("Kofi Mensah 0240000011 1GB\n0240000012 - 1gb (Auntie Esi)");
  await page.getByRole("button", { name: /Check/ }).click();
  await expect(page.getByText("Auntie Esi", { exact: true })).toBeVisible();
  await page.reload();
  await page.getByRole("button", { name: /^Pay/ }).click();
  await expect(page.getByRole("list", { name: "Orders" })).toContainText("Kofi Mensah");

  await page.goto("/home/my-transactions?q=auntie");
  await expect(page.locator("tbody tr")).toHaveText([/0240000012.*Auntie Esi/]);
  await page.goto("/home/store/sales");
  await expect(page.getByRole("table", { name: "Best customers" })).toContainText(
    /Kofi Mensah.*profit GH₵\s0\.50.*GH₵\s5\.00/,
  );
  await expectAccessible(page);
});
