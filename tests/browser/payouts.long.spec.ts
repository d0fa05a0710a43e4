import { dayMs } from "#values/dates";
import { test as base, expect, expectAccessible, type Person } from "./support/fixtures";
import { loseNextReply } from "./support/lose-reply";
import { openLive } from "./support/open-live";

const test = base.extend<{ agent: Person; setBusiness(switches: Record<string, string>): Promise<void> }>({
  /** An agent whose store has earned GH₵ 60.00, which is available. */
  agent: async ({ shop, page: phone, person, adminApi }, use) => {
    const agent = await person("Agent");
    const bundle = { network: "MTN", offer: "1GB" };
    await adminApi.put("/admin/store-settings", { maxMarkupPercent: 500 });
    await agent.api.put("/store", {
      slug: agent.username,
      name: "Ama Data",
      prices: [{ ...bundle, price: 24.5 }],
    });
    for (let sale = 0; sale < 3; sale++) {
      await agent.api.post("/guest/checkout", { ...bundle, receiver: agent.phone, store: agent.username });
      await phone.goto(`${shop.sandboxUrl}/paystack/phone`);
      await phone.getByRole("button", { name: "Approve" }).first().click();
      await expect.poll(() => agent.api.get("/earnings")).toMatchObject({ pending: 20 * (sale + 1) });
    }
    for (const { reference } of await agent.api.get<{ reference: string }[]>("/earnings/history")) {
      for (const status of ["processing", "completed"])
        await adminApi.put(`/order/update-status/${reference}`, { status });
    }
    await (await shop.database())
      .prepare("update commissions set delivered_at = delivered_at - ? where user_id = ?")
      .bind(dayMs, agent.id)
      .run();
    await use(agent);
    await adminApi.put("/admin/store-settings", { maxMarkupPercent: 50 });
  },

  setBusiness: async ({ shop, request }, use) => {
    async function set(switches: Record<string, string>): Promise<void> {
      await request.post(`${shop.sandboxUrl}/paystack/transfers/business`, {
        form: { balance: "1000", ...switches },
      });
    }
    await use(set);
    await set({});
  },
});

test("an agent asks once despite a lost reply, and an admin sends it with Paystack's code", async ({
  shop,
  page: paystack,
  agent,
  person,
  setBusiness,
  expectBalancedBooks,
}) => {
  await setBusiness({ asksForCode: "on" });
  const office = await openLive(await person("Admin"), "/admin/payouts");
  const page = await openLive(agent, "/home/store/earnings");
  await page.getByRole("link", { name: "Pay out" }).click();
  await page.getByLabel("Amount").fill("10");
  await page.getByLabel("Mobile-money number").fill("+233 24 400 0123");
  await page.getByRole("button", { name: "Continue" }).click();
  await expect(page.getByRole("alert")).toContainText("The smallest payout is");
  await expectAccessible(page);
  await page.getByLabel("Amount").fill("25");
  await page.getByRole("button", { name: "Continue" }).click();
  const ask = page.getByRole("button", { name: /GH₵\s25.00.*024 400 0123/ });
  await page.getByLabel("Your password", { exact: true }).fill("not-it");
  await ask.click();
  await expect(page.getByRole("alert")).toContainText("not your password");
  await expectAccessible(page);
  await page.getByLabel("Your password", { exact: true }).fill(agent.password);
  await loseNextReply(page);
  await ask.click();
  await expect.poll(() => agent.api.get("/earnings")).toMatchObject({ available: 35 });
  await page.reload();
  await expect(page.getByRole("dialog", { name: "Already asked for" })).toBeVisible();
  await page.getByRole("link", { name: "Done" }).click();
  await expect(page.getByText("Waiting for the shop to approve it.", { exact: true })).toBeVisible();

  const row = office.getByRole("row").filter({ hasText: agent.username });
  await expect(row).toContainText("AMA SERWAA MENSAH");
  await expectAccessible(office);
  await row.getByRole("link", { name: "Approve" }).click();
  await expect(office.getByRole("dialog")).toContainText("has not been paid to this number before");
  await expectAccessible(office);
  await office.getByRole("button", { name: /Send GH₵\s25.00.*AMA SERWAA MENSAH/ }).dblclick();
  await office.getByLabel("Paystack's code").fill("000000");
  await office.getByRole("button", { name: /Send GH₵/ }).click();
  await expect(office.getByRole("alert")).toContainText("this code is wrong");
  await expectAccessible(office);
  await office.getByRole("button", { name: "Send a new code" }).click();
  await expect(office.getByRole("dialog")).toContainText("Paystack has sent a new code.");
  await paystack.goto(`${shop.sandboxUrl}/paystack/transfers`);
  const transfer = paystack.getByRole("article", { name: /0244000123/ });
  await office.getByLabel("Paystack's code").fill(await transfer.locator("code").innerText());
  await office.getByRole("button", { name: /Send GH₵/ }).click();
  await expect(page.getByText("Approved, and on its way.")).toBeVisible();
  await expect(office.getByRole("dialog")).toContainText("It may have been sent");

  await paystack.reload();
  await transfer.getByRole("button", { name: "Pay the transfer" }).click();
  await expect(office.getByRole("dialog").getByRole("status")).toHaveText("Paid");
  await expect(page.getByText("Paid", { exact: true })).toBeVisible();
  await expectBalancedBooks();
});

test("without scripts, a payout is cancelled, and one that a Starter account refuses is paid by hand", async ({
  agent,
  person,
  adminApi,
  setBusiness,
  expectBalancedBooks,
}) => {
  await setBusiness({ isStarter: "on" });
  const noScripts = { javaScriptEnabled: false, reducedMotion: "reduce" } as const;
  const page = await agent.open("/home/store/earnings", noScripts);
  async function askForAll(): Promise<void> {
    await page.getByRole("link", { name: "Pay out" }).click();
    await page.getByRole("button", { name: "Continue" }).click();
    await page.getByLabel("Your password").fill(agent.password);
    await page.getByRole("button", { name: /Ask for GH₵/ }).click();
    await expect(page.getByText(/60.00 to .* is waiting for the shop/)).toBeVisible();
  }
  await askForAll();
  await page.getByRole("button", { name: /Cancel payout/ }).click();
  await askForAll();

  const office = await (await person("Admin")).open(`/admin/payouts?q=${agent.username}`, noScripts);
  await office.getByRole("link", { name: "Approve" }).click();
  await office.getByRole("button", { name: /Send GH₵\s60.00/ }).click();
  await expect
    .poll(() => adminApi.get(`/admin/payouts?search=${agent.username}&status=pending`))
    .toHaveLength(1);
  await office.reload();
  const dialog = office.getByRole("dialog");
  await expect(dialog.getByRole("status").last()).toContainText("A Starter account");
  await dialog.getByRole("link", { name: "By hand" }).click();
  await office.getByRole("button", { name: /Record GH₵\s60.00/ }).click();
  await expect(office.getByText("is recorded as paid by hand")).toBeVisible();
  expect(await (await office.request.get("/admin/export/payouts?format=csv")).text()).toContain(
    agent.username,
  );
  await expectBalancedBooks();
});

test("an admin records what Paystack said of a transfer that has not ended in a day", async ({
  shop,
  agent,
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const asked = { amount: 25, phone: agent.phone, password: agent.password };
  const { _id } = await agent.api.post<{ _id: string }>("/earnings/payouts", asked);
  await adminApi.put(`/admin/payouts/${_id}/approve`, {});
  await expect
    .poll(() => adminApi.get(`/admin/payouts/${_id}`))
    .toMatchObject({ transferCode: expect.any(String) });
  await (await shop.database())
    .prepare("update payouts set approved_at = approved_at - ? where reference = ?")
    .bind(dayMs, _id)
    .run();

  const office = await openLive(await person("Admin"), `/admin/payouts?payout=${_id}`);
  const record = office.getByRole("button", { name: "Record the answer" });
  await office.getByLabel("What Paystack said").fill("Ticket 4711");
  await record.click();
  await expect(office.getByRole("alert")).toContainText("Choose how the transfer ended.");
  await office.getByLabel("How it ended").selectOption("failed");
  await record.click();
  await expect(office.getByRole("alert")).toContainText("does not call it failed");
  await expectAccessible(office);
  await office.getByLabel("How it ended").selectOption("paid");
  await record.click();
  await expect(office.getByText(/25.00 to .* is paid/)).toBeVisible();
  await expectBalancedBooks();
});
