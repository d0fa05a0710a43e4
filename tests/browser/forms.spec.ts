import { expect, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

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
