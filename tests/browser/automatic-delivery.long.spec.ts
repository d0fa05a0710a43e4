import { expect, expectAccessible, test } from "./support/fixtures";
import { openLive } from "./support/open-live";

test.use({ demo: "history" });

test("in the demo a purchase is delivered with no admin touching it, and waits while its network is paused", async ({
  shop,
  person,
  expectBalancedBooks,
}) => {
  const customer = await person("Customer", { cedis: 50 });
  const buyer = await openLive(customer, "/home/buy/mtn");
  const rowOf = (receiver: string) => buyer.getByRole("row").filter({ hasText: receiver });

  await buyer.getByLabel("Offer").selectOption("2GB");
  await buyer.getByLabel("Receiver").fill("0241112223");
  await buyer.getByRole("button", { name: "Pay with wallet" }).click();
  await buyer.getByRole("button", { name: /^Pay GH₵/ }).click();
  await expect(rowOf("0241112223")).toContainText("Completed", { timeout: 20_000 });

  const admin = await (await person("Admin")).open("/admin/suppliers");
  const card = (name: string) =>
    admin.locator("section").filter({ has: admin.getByRole("heading", { name }) });
  await expect(card("DataMart")).toContainText("GH₵ 9,992.00");
  await expectAccessible(admin);

  const route = admin.getByRole("listitem").filter({ hasText: "AirtelTigo" });
  await route.getByRole("button", { name: "Pause sending" }).click();
  await expect(route).toContainText("Paused");
  await customer.api.post("/order/create", { network: "AirtelTigo", offer: "2GB", receiver: "0271112223" });
  await admin.reload();
  await expect(route).toContainText("1 waiting");
  await route.getByRole("button", { name: "Resume sending" }).click();
  await expect(rowOf("0271112223")).toContainText("Completed", { timeout: 20_000 });

  // None of the demo's own orders went out.
  for (const supplier of ["datamart", "hubnet"]) {
    await admin.goto(`${shop.sandboxUrl}/${supplier}/orders`);
    await expect(admin.getByRole("article")).toHaveCount(1);
  }
  await expectBalancedBooks();
});
