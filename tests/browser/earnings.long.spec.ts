import { dayMs } from "#values/dates";
import { expect, expectAccessible, test } from "./support/fixtures";

test("an agent watches a sale arrive, moves its commission once, and is told of a debt", async ({
  shop,
  page: phone,
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent");
  const bundle = { network: "MTN", offer: "1GB" };
  await agent.api.put("/store", {
    slug: agent.username,
    name: "Ama Data",
    prices: [{ ...bundle, price: 6 }],
  });
  const page = await agent.open("/home/store/earnings");
  const lines = page.getByRole("table", { name: "Earnings history" }).locator("tbody tr");
  const available = page.getByRole("region", { name: "Available earnings" });

  await agent.api.post("/guest/checkout", { ...bundle, receiver: "0240000777", store: agent.username });
  await phone.goto(`${shop.sandboxUrl}/paystack/phone`);
  await phone.getByRole("article", { name: /777/ }).getByRole("button", { name: "Approve" }).click();
  await expect(lines).toHaveText([/MTN 1GB for 0240000777.*On its way.*\+GH₵\s1\.50/]);

  const [{ reference }] = await agent.api.get<{ reference: string }[]>("/earnings/history");
  for (const status of ["processing", "completed"]) {
    await adminApi.put(`/order/update-status/${reference}`, { status });
  }
  await expect(lines).toHaveText([/On hold/]);
  await (await shop.database())
    .prepare("update commissions set delivered_at = delivered_at - ? where order_reference = ?")
    .bind(dayMs, reference)
    .run();
  await expect(available).toContainText("1.50");

  await page.getByRole("link", { name: "Move to wallet" }).click();
  await expect(page.getByLabel("Amount")).toHaveValue("1.50");
  const dialogAddress = page.url();
  await page.getByLabel("Amount").fill("2");
  await page.getByRole("button", { name: /Move GH₵\s2\.00/ }).click();
  await expect(page.getByRole("alert")).toContainText("which is less than");
  await expectAccessible(page);
  await page.getByLabel("Amount").fill("1");
  await page.getByRole("button", { name: /Move GH₵\s1\.00/ }).dblclick();
  await expect(available).toContainText("0.50");
  await page.goto(dialogAddress);
  await expect(page.getByRole("dialog", { name: "Already moved" })).toBeVisible();
  await page.getByRole("link", { name: "Done" }).click();

  await adminApi.post(`/order/refund/${reference}`, { reason: "It never came" });
  await expect(page.getByText(/You owe GH₵\s1\.00/)).toBeVisible();
  await expect(lines).toHaveText([/Commission taken back/, /Moved to wallet/, /Taken back/]);
  await expectAccessible(page);
  await expectBalancedBooks();
});
