import { expect, test } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";
import { openLive } from "./support/open-live";
import { pressInDialog } from "./support/press";

test("a refused form can be corrected and sent while its page is still reloading", async ({
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const buyer = await person("Customer", { cedis: 5 });
  const { _id } = await buyer.api.post("/order/create", {
    network: "MTN",
    offer: "1GB",
    receiver: "0241234567",
  });
  for (const status of ["processing", "completed"])
    await adminApi.put(`/order/update-status/${_id}`, { status });
  const page = await openLive(await person("Admin"), `/admin/orders/${_id}?move=refund`);
  const reason = page.getByLabel("Reason");

  // No reload is answered until the second post has left, as on a very slow line.
  let posts = 0;
  await page.route(/\.data/, async (route) => {
    if (route.request().method() === "POST") posts += 1;
    if (route.request().method() === "POST" || posts > 1) await route.continue();
  });
  await reason.press("Enter");
  await expect(reason).toHaveAccessibleDescription("A reason is required.");
  await page.keyboard.type("It never came\n");

  await expect(page.getByRole("listitem").filter({ hasText: "It never came" })).toBeVisible();
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 5 });
  await expectBalancedBooks();
});

test("an AFA registration is paid once, though its reply is lost and it is reviewed again", async ({
  person,
  expectBalancedBooks,
}) => {
  const buyer = await person("Customer", { cedis: 40 });
  const page = await openLive(buyer, "/home/buy/afa");
  const press = (name) => pressInDialog(page, name);
  const pay = /^Pay GH₵\s15\.00$/;
  const details = {
    "Full Name": "Ama Test",
    "Phone Number": "0240000056",
    "Ghana Card": "GHA-718293645-7",
    "Date of Birth": "25/3/1990",
    Location: "Tamale",
  };
  for (const [label, value] of Object.entries(details)) await page.getByLabel(label).fill(value);
  await press("Pay with wallet");
  await expect(page.getByRole("button", { name: pay })).toBeVisible();
  await loseNextReply(page);
  await press(pay);
  await expect(page.getByText(/The connection was lost/)).toBeVisible();

  await press("Change");
  await press("Pay with wallet");
  await press(pay);
  await expect(page.getByRole("row", { name: /0240000056/ })).toHaveCount(1);
  expect(await buyer.api.get("/user/me")).toMatchObject({ balance: 25 });
  await expectBalancedBooks();
});

test("a send that another form interrupts keeps what was typed", async ({ person }) => {
  const page = await openLive(await person("Admin"), "/admin/momo");
  await page.route(
    /\.data/,
    (route) => route.request().postData()?.includes("intent=MTN") || route.continue(),
  );
  const account = (name) => page.getByRole("form", { name: `${name} account` });
  for (const name of ["MTN", "Telecel"]) {
    await account(name).getByLabel(`True ${name} balance`).fill("41");
    await account(name).getByRole("button").click();
  }
  await expect(page.getByLabel("True Telecel balance")).toHaveValue("");
  await expect(account("MTN").getByRole("button")).not.toHaveAttribute("aria-busy");
  await expect(page.getByLabel("True MTN balance")).toHaveValue("41");
});
