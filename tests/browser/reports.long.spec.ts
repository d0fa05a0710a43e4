import { expect, expectAccessible, test } from "./support/fixtures";
import { openSection } from "./support/open-section";

const purchase = { network: "MTN", offer: "1GB", receiver: "0240000099" };
const reason = "<img src=x onerror=alert(1)> <b>cash</b>";

test("the statement explains each change, shows markup as text, and leads to the receipt", async ({
  person,
  adminApi,
}) => {
  const user = await person();
  await adminApi.put("/user/balance", { chosenId: user.id, amount: 20, reason });
  await user.api.post("/order/create", purchase);
  const page = await user.open("/home/my-transactions");
  await page.getByRole("link", { name: "Wallet statement" }).click();

  const lines = page.getByRole("table", { name: "Wallet statement" }).locator("tbody tr");
  await expect(lines).toHaveText([/Purchase.*−GH₵\s5\.00.*15\.00/, /Added by the shop.*\+GH₵\s20\.00/]);
  await expect(lines.last()).toContainText(reason);
  await expectAccessible(page);
  await lines.first().getByRole("link").click();
  await expect(page).toHaveURL(/\/home\/orders\/\w+$/);
});

test("an admin reads the summary and its chart, and follows one person in the audit log", async ({
  person,
}) => {
  const [admin, user] = [await person("Admin"), await person()];
  await admin.api.put("/user/balance", { chosenId: user.id, amount: 20, reason });
  await user.api.post("/order/create", purchase);
  const { walletFunds } = await admin.api.get<{ walletFunds: number }>("/admin/summary");

  const page = await admin.open("/admin/statistics");
  await expect(page.getByRole("row", { name: "Total wallet funds" })).toContainText(
    walletFunds.toLocaleString("en", { minimumFractionDigits: 2 }),
  );
  await expect(page.getByRole("img", { name: "Sales on each of the last 30 days" })).toBeVisible();
  await page.getByText("Show the figures").click();
  await expect(page.getByRole("table", { name: "Sales on each" }).getByRole("rowheader")).toHaveCount(30);
  await expectAccessible(page);

  await openSection(page, "Reports", "Audit log");
  await page.getByRole("link", { name: user.username }).click();
  const entries = page.getByRole("table", { name: "Audit log" }).locator("tbody tr");
  await expect(entries).toHaveCount(1);
  for (const text of [admin.username, reason, user.username]) await expect(entries).toContainText(text);
  await expectAccessible(page);
});
