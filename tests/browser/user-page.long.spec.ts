import { PHONE } from "./support/cart";
import { expect, expectAccessible, test } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";
import { gotoLive, openLive } from "./support/open-live";
import { pressInDialog } from "./support/press";

test("from a phone, an admin debits past the balance, credits and writes off, and the user sees the debt", async ({
  person,
  expectBalancedBooks,
}) => {
  const user = await person("Agent", { cedis: 14.5 });
  const { reference } = await user.api.post<{ reference: string }>("/order/create", {
    network: "MTN",
    offer: "1GB",
    receiver: "0241234567",
  });
  const own = await openLive(user, "/home");
  const page = await (await person("Admin")).open(`/admin/users/${user.id}`, PHONE);
  const [main, dialog] = [page.getByRole("main"), page.getByRole("dialog")];
  await expect(page.getByRole("region", { name: "Latest orders" })).toContainText(reference);

  await page.getByRole("link", { name: "Debit", exact: true }).click();
  await dialog.getByLabel("Amount").fill("50");
  await pressInDialog(page, "Continue");
  await dialog.getByLabel("Reason").fill("Credited twice");
  await pressInDialog(page, /^Debit GH₵/);
  await expect(dialog).toContainText("cannot be overdrawn");
  await dialog.getByLabel(/Record GH₵\s40.00 as a debt/).check();
  await loseNextReply(page);
  await pressInDialog(page, /^Debit GH₵/);
  await expect(own.getByRole("main")).toContainText(/You owe the shop GH₵\s40.00/);
  await page.reload();
  await expect(dialog).toContainText(/went through.*They owe GH₵\s40.00/);
  await dialog.getByRole("link", { name: "Done" }).click();

  await page.getByRole("link", { name: "Credit", exact: true }).click();
  await dialog.getByLabel("Amount").fill("15");
  await pressInDialog(page, "Continue");
  await expect(dialog).toContainText(/Repays the debtGH₵\s15.00/);
  await pressInDialog(page, /^Credit GH₵/);
  await expect(main).toContainText(/Owes the shopGH₵\s25.00/);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Write off" }).click();
  await dialog.getByLabel("Reason").fill("Goodwill");
  await pressInDialog(page, "Write off");
  await expect(page.getByText(/now owes nothing/)).toBeVisible();
  await expect(own.getByRole("main")).not.toContainText("You owe");
  await page.getByRole("region", { name: "Latest orders" }).getByRole("link", { name: "See all" }).click();
  await expect(page).toHaveURL(/admin\/orders/);
  await expect(main).toContainText("0241234567");
  await expectBalancedBooks();
});

test("a freeze shows on the user's open page, and its reason and a ban's only on the admin's", async ({
  person,
}) => {
  const user = await person("Customer", { cedis: 20 });
  const own = await openLive(user, "/home");
  const page = await openLive(await person("Admin"), `/admin/users/${user.id}`);

  await page.getByRole("link", { name: "Freeze" }).click();
  await page.getByRole("dialog").getByLabel("Reason").fill("Stolen phone");
  await pressInDialog(page, "Freeze buying");

  await expect(page.getByRole("main")).toContainText(/Buying frozen by .*: Stolen phone/);
  await expect(own.getByRole("main")).toContainText("paused buying");
  expect(await (await own.request.get("/home")).text()).not.toContain("Stolen phone");
  await own.goto("/home/buy/MTN?offer=1GB&receiver=0241234567");
  await pressInDialog(own, "Pay with wallet");
  await expect(own.getByRole("dialog")).toContainText("paused buying");
  await gotoLive(own, "/home");
  await own.getByLabel("Paste orders").fill("0241234567 1gb");
  await expect(own).toHaveURL(/home\/cart/);
  await expect(own.getByRole("main")).toContainText("paused buying");

  await page.getByRole("link", { name: "Ban", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Reason").fill("False claims");
  await pressInDialog(page, "Ban user");
  await expect(page.getByRole("main")).toContainText(/Banned by .*: False claims/);
});

test("of two admins who write the note at once, the second is shown the first's and keeps what they typed", async ({
  person,
}) => {
  const path = `/admin/users/${(await person()).id}?change=note`;
  const [first, second] = [
    await openLive(await person("Admin"), path),
    await openLive(await person("Admin"), path),
  ];
  await first.getByRole("textbox", { name: "Note" }).fill("Pays on Fridays");
  await second.getByRole("textbox", { name: "Note" }).fill("Has moved to Tamale");
  await pressInDialog(first, "Save note");
  await expect(first.getByText("Note saved")).toBeVisible();

  await pressInDialog(second, "Save note");
  await expect(second.getByRole("dialog")).toContainText(/changed the note.*Pays on Fridays/);
  await pressInDialog(second, "Save note");

  await expect(second.getByRole("dialog")).toHaveCount(0);
  await expect(second.getByRole("main")).toContainText("Has moved to Tamale");
});

test("a reversed top-up that was spent is recorded as a debt", async ({
  shop,
  request,
  person,
  expectBalancedBooks,
}) => {
  const [payer, admin] = [await person(), await person("Admin")];
  const transactionId = "84000000382";
  const { rechargeId } = await payer.api.post("/recharge", { amount: 382, transactionId });
  await admin.api.put(`/recharge/${rechargeId}/approve`, {});
  await admin.api.put("/user/balance", { chosenId: payer.id, amount: -300 });
  const office = await openLive(admin, "/admin/momo");
  await request.post(`${shop.sandboxUrl}/momo/phone`, {
    form: { way: "reversed", amount: "382", transactionId },
  });

  await office.getByRole("link", { name: /Take .*82.00 back/ }).click();
  await pressInDialog(office, /300.00 as a debt/);

  await expect(office.getByText(`Top-up ${rechargeId} was taken back`)).toBeVisible();
  expect(await payer.api.get("/user/me")).toMatchObject({ balance: 0, debt: 300 });
  await office.goto("/admin/books");
  await expect(office.getByRole("main")).toContainText(/What users owe the shop.*reversals left owing/);
  await expectBalancedBooks();
});
