import { expect, expectAccessible, test } from "./support/fixtures";
import { gotoLive, openLive } from "./support/open-live";

test("a buyer is warned of a closed shop, reports the wait, and sees the refund arrive", async ({
  person,
  expectBalancedBooks,
}) => {
  const buyer = await person("Customer", { cedis: 5 });
  const desk = await openLive(await person("Admin"), "/admin/hours");
  const page = await openLive(buyer, "/home");
  await desk.getByLabel("Friday closes").fill("02:00");
  await expect(desk.getByText("07:00 to 02:00 the next day (19 hours)")).toBeVisible();
  await desk.getByRole("button", { name: "Save Changes" }).click();
  await expect(desk.getByText("Saved. The shop is open.")).toContainText(/not in use.*Friday 07:00 to 02:00/);
  await expectAccessible(desk);
  await desk.getByRole("button", { name: "Close now" }).click();
  try {
    await expect(page.getByText("The shop is closed for now.")).toBeVisible();
    await gotoLive(page, "/home/buy/mtn?offer=1GB&receiver=0241234567&step=confirm");
    await expect(page.getByRole("dialog")).toContainText("it will be sent when the shop opens");
    await page.getByRole("button", { name: /^Pay GH₵\s5\.00$/ }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
  } finally {
    // The shop is shared with other tests.
    await desk.getByRole("button", { name: "Reopen" }).click();
    await expect(desk.getByRole("button", { name: "Close now" })).toBeVisible();
  }

  const [{ reference }] = await buyer.api.get("/order/allorders");
  await gotoLive(page, `/home/orders/${reference}`);
  await page.getByRole("link", { name: "Report a problem" }).click();
  await page.getByLabel("The bundle has not arrived").check();
  await page.getByLabel("What went wrong?").fill("No <b>data</b> yet");
  await page.getByRole("button", { name: "Send to the shop" }).click();
  const thread = page.getByRole("list", { name: "Messages" });
  await expect(thread).toContainText(/The bundle has not arrived.*No <b>data<\/b> yet/s);

  await gotoLive(desk, "/admin/problems");
  await desk.getByRole("link", { name: reference }).click();
  await desk.getByRole("link", { name: "Reply" }).click();
  await desk.getByRole("textbox", { name: "Message" }).fill("We are checking.");
  await desk.getByRole("button", { name: "Send reply" }).click();
  await expect(thread).toContainText("We are checking.");
  await desk.getByRole("link", { name: "Refund and close" }).click();
  await desk.getByLabel("Reason").fill("Sorry for the wait");
  await desk.getByRole("button", { name: "Refund and close" }).click();
  await expect(thread).toContainText("The shop refunded the order");
  await expectAccessible(page);
  expect((await buyer.api.get("/user/me")).balance).toBe(5);
  await expectBalancedBooks();
});
