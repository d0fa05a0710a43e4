import { Api } from "#tests/http";
import { expect, expectAccessible, test } from "./support/fixtures";
import { openRow } from "./support/open-row";
import { latestPrompt } from "./support/payer-phone";
import { pressInDialog } from "./support/press";

for (const javaScriptEnabled of [true, false]) {
  test(`an admin pays by hand a guest whose refund failed, ${javaScriptEnabled ? "with" : "without"} scripts`, async ({
    person,
    shop,
    adminApi,
    expectBalancedBooks,
  }) => {
    const receiver = javaScriptEnabled ? "0240000061" : "0240000062";
    const guest = new Api(shop.url);
    const { token, reference } = await guest.post("/guest/checkout", {
      network: "MTN",
      offer: "1GB",
      receiver,
    });
    const track = () => guest.get(`/guest/order/${token}`);
    const page = await (await person("Admin")).open(undefined, {
      javaScriptEnabled,
      viewport: { width: 360, height: 740 },
    });
    await (await latestPrompt(page, shop, receiver)).getByRole("button", { name: "Approve" }).click();
    await expect.poll(track).toMatchObject({ status: "pending" });
    const { orderReference } = await track();

    await page.goto(`/admin/orders/${orderReference}?move=rejected`);
    await expect(page.getByRole("dialog")).toContainText("The guest can correct the number");
    await pressInDialog(page, "Reject order");
    await expect(page.getByText("rejected. The guest is owed the price.")).toBeVisible();
    await expect(page.getByText("Guest is choosing")).toBeVisible();
    await page.getByRole("link", { name: "Send it back" }).click();
    await pressInDialog(page, /^Send GH₵\s5\.00 back to 024 000 006/);
    await expect(page.getByText(/The refund of GH₵\s5\.00 .* has started/)).toBeVisible();
    await expect
      .poll(() => adminApi.get(`/admin/guest-refunds?search=${reference}`))
      .toMatchObject([{ state: "pending" }]);
    await page.goto(`${shop.sandboxUrl}/paystack/payments`);
    await page.getByRole("article", { name: reference }).getByRole("button", { name: /fail/i }).click();
    await expect
      .poll(() => adminApi.get(`/admin/guest-refunds?search=${reference}`))
      .toMatchObject([{ state: "failed" }]);

    await page.goto("/admin/attention");
    await page.getByRole("link", { name: "Open the refund" }).click();
    await expect(page.getByRole("heading", { name: "Owed to guests" })).toBeVisible();
    if (javaScriptEnabled) await expectAccessible(page);
    await openRow(page.getByRole("row").filter({ hasText: "Record as paid by hand" }));
    await page.getByRole("link", { name: "Record as paid by hand" }).click();
    const record = /^Record GH₵\s5\.00 as paid to 024 000 006/;
    await pressInDialog(page, record);
    await expect(page.getByText("A note is required.")).toBeVisible();
    await page.getByLabel("Note").fill("From the shop's MTN line");
    await pressInDialog(page, record);
    await expect(page.getByText(/5\.00 is recorded as paid by hand/)).toBeVisible();
    await page.goto(`/admin/payments/${reference}?refund=by_hand`);
    await expect(page.getByText(/already recorded as paid by hand/)).toBeVisible();
    expect(await track()).toMatchObject({ status: "rejected", refund: "paid" });
    await expectBalancedBooks();
  });
}
