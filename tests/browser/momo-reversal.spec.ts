import { expect, expectAccessible, test } from "./support/fixtures";

test("a reversal reaches an open page, and is taken back from what the wallet has left", async ({
  shop,
  request,
  person,
  expectBalancedBooks,
}) => {
  const [payer, admin] = [await person(), await person("Admin")];
  const phone = (form: Record<string, string>) => request.post(`${shop.sandboxUrl}/momo/phone`, { form });
  const { rechargeId } = await payer.api.post("/recharge", { amount: 381, transactionId: "84000000381" });
  await admin.api.put(`/recharge/${rechargeId}/approve`, {});
  await admin.api.put("/user/balance", { chosenId: payer.id, amount: -300, reason: "Spent" });

  const office = await admin.open("/admin/momo");
  for (const way of ["withheld", "reversed"])
    await phone({ way, amount: "381", transactionId: "84000000381" });
  await expect(office.getByText("It has the same transaction ID.")).toBeVisible();
  await expect(office.getByText(/300.00 of it is no longer in the wallet/)).toBeVisible();
  await expectAccessible(office);
  await office.getByLabel("Another top-up's code").fill("A2AAAAA");
  await office.getByRole("button", { name: "Choose" }).click();
  await expect(office.getByRole("dialog")).toContainText("No approved top-up");
  await office.getByRole("link", { name: "Close" }).click();

  await office.getByRole("link", { name: /Take .*81.00 back/ }).click();
  await expect(office.getByRole("dialog")).toContainText(/300.00 as a loss/);
  const confirming = office.url();
  await office.getByRole("button", { name: /Take .*81.00 back$/ }).click();
  await expect(office.getByText(`Top-up ${rechargeId} was taken back`)).toBeVisible();
  await office.goto(confirming);
  await expect(office.getByRole("dialog")).toContainText("already settled");
  expect(await payer.api.get("/user/me")).toMatchObject({ balance: 0 });
  await expectBalancedBooks();
});
