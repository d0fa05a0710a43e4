import { expect, expectAccessible, test } from "./support/fixtures";
import { openRow } from "./support/open-row";

test("a payment is claimed by its payer, and a larger one credited from the review list", async ({
  shop,
  request,
  person,
  expectBalancedBooks,
}) => {
  const [payer, admin] = [await person(), await person("Admin")];
  const office = await admin.open("/admin/momo");
  const account = office.getByRole("form", { name: "MTN account" });
  await account.getByLabel("True MTN balance").fill("200");
  await account.getByRole("button").click();
  await expect(office.getByText(/MTN messages now follow from/)).toBeVisible();
  for (const [amount, balance, id] of [
    ["23.00", "223.00", "80000000071"],
    ["700.00", "923.00", "80000000072"],
  ]) {
    const text = `Payment received for GHS ${amount} from AMA TEST Current Balance: GHS ${balance} . Available Balance: GHS ${balance}. Reference: <b>data</b>. Transaction ID: ${id}. TRANSACTION FEE: 0.00`;
    await request.post(`${shop.sandboxUrl}/momo/phone`, { form: { from: "MobileMoney", text } });
  }

  const page = await payer.open("/home/topup?claim");
  await page.getByLabel("Exact amount sent").fill("23");
  await page.getByLabel("Transaction ID").fill("80000000071");
  await page.getByRole("button", { name: "Claim it" }).click();
  await expect(page.getByText(/23.00 was added to your wallet/)).toBeVisible();

  await office.reload();
  await expect(office.getByText("<b>data</b>")).toHaveCount(1);
  await expectAccessible(office);
  await openRow(office.getByRole("row").filter({ hasText: "<b>data</b>" }));
  await office.getByRole("link", { name: "Credit a user" }).click();
  await office.getByLabel("User", { exact: true }).fill(payer.phone);
  await office.getByRole("button", { name: "Credit GH₵" }).click();
  await expect(office.getByText("Nothing to review")).toBeVisible();
  expect(await payer.api.get("/user/me")).toMatchObject({ balance: 723 });
  await expectBalancedBooks();
});
