import { newPayer } from "#tests/payer-phone";
import { sandboxValues } from "../../sandbox/settings";
import { expect, expectAccessible, test } from "./support/fixtures";

for (const [device, javaScriptEnabled, width] of [
  ["a phone with no scripts", false, 360],
  ["a desk", true, 1280],
] as const) {
  test(`an admin reconciles a restored shop at ${device}`, async ({
    shop,
    request,
    person,
    adminApi,
    expectBalancedBooks,
  }) => {
    const agent = await person("Agent");
    const payer = newPayer(shop);
    const { token } = await agent.api.post<{ token: string }>("/guest/checkout", {
      network: "MTN",
      offer: "1GB",
      receiver: payer.phone,
    });
    await payer.answer("approve");
    const track = () =>
      agent.api.get<{ orderReference: string; refund: string | null }>(`/guest/order/${token}`);
    await expect.poll(async () => (await track()).orderReference).toBeTruthy();
    await adminApi.put(`/order/update-status/${(await track()).orderReference}`, { status: "rejected" });

    // Paystack has a transfer that the books lack. A real restore would also sign out the other tests' admin.
    const headers = { Authorization: `Bearer ${sandboxValues("paystack").key}` };
    const paystack = async (path: string, data: object) =>
      (
        await request.post(`${shop.sandboxUrl}/paystack/api${path}`, {
          headers,
          data: { ...data, currency: "GHS" },
        })
      ).json();
    const payee = await paystack("/transferrecipient", {
      type: "mobile_money",
      name: "Ama",
      account_number: agent.phone,
      bank_code: "MTN",
    });
    await paystack("/transfer", {
      source: "balance",
      amount: 2500,
      recipient: payee.data.recipient_code,
      reference: `cedi-payout-k7lost${width}`,
      reason: "Payout",
    });
    await (
      await shop.database()
    ).exec(`replace into settings values ('restore_stop', '{"isStopped":true}'), ('reconciliation', '{"since":${Date.now()}}')
      replace into concerns (cause, subject, detail, created_at) values ('money_stopped', 'shop', 'Restored.', 0)`);

    const page = await (await person("Admin")).open("/admin/attention", {
      javaScriptEnabled,
      viewport: { width, height: 800 },
      reducedMotion: "reduce",
    });
    await page.getByRole("link", { name: "Reconcile" }).click();
    const finish = page.getByRole("button", { name: "Finish" });
    const confirmation = page.getByLabel("I have recorded all");
    await finish.click();
    await expect(page.getByRole("alert")).toContainText("Tick the box");
    await confirmation.check();
    await finish.click();
    await expect(page.getByText("First settle the 1 difference")).toBeVisible();
    if (javaScriptEnabled) await expectAccessible(page);

    await page.getByRole("link", { name: "Book it" }).click();
    await expect(page.getByLabel("User", { exact: true })).toHaveValue(agent.username);
    await page.getByLabel("Take from her earnings").fill("26");
    await page.getByRole("button", { name: "Book as a payout" }).click();
    await expect(page.getByRole("alert")).toContainText(/Paystack sent only GH₵\s25.00/);
    await page.getByLabel("Take from her earnings").fill("25");
    await page.getByRole("button", { name: "Book as a payout" }).click();
    await expect(page.getByText(/25.00 is booked as paid out/)).toBeVisible();

    await page.getByRole("link", { name: "Add a payout paid by hand" }).click();
    await page.getByLabel("User", { exact: true }).fill(agent.phone);
    await page.getByLabel("Take from her earnings").fill("5");
    await page.getByLabel("Note").fill("Transaction 123");
    await page.getByRole("button", { name: "Add as paid" }).click();
    await expect(page.getByText(/\s5.00 is booked as paid out/)).toBeVisible();

    const owed = page.getByRole("listitem").filter({ hasText: (await track()).orderReference });
    await owed.getByRole("link", { name: "Already paid" }).click();
    await page.getByLabel("Note").fill("Transaction 124");
    await page.getByRole("button", { name: "Record as paid" }).click();
    await expect(page.getByText("no longer owed")).toBeVisible();
    await page.getByRole("button", { name: "Ask again" }).click();
    await expect(page.getByText("no difference is left")).toBeVisible();
    await confirmation.check();
    await finish.click();
    await expect(page.getByText("There is nothing to reconcile")).toBeVisible();
    expect([(await track()).refund, await agent.api.get("/earnings")]).toMatchObject(["paid", { debt: 30 }]);
    await expectBalancedBooks();
  });
}
