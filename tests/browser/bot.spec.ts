import { expect, expectAccessible, test } from "./support/fixtures";

test("a user links from the profile, orders in the sandbox's chat, and unlinks", async ({
  person,
  adminApi,
  expectBalancedBooks,
}) => {
  const agent = await person("Agent", { cedis: 20 });
  expect((await agent.api.post("/telegram/link")).url).toMatch(/^https:\/\/t\.me\/CediSandboxBot\?start=/);
  const profile = await agent.open("/home/user-details");
  await profile.getByRole("button", { name: "Link Telegram" }).click();
  const opened = profile.context().waitForEvent("page");
  await profile.getByRole("link", { name: "Open Telegram" }).click();
  const chat = await opened;
  await chat.getByRole("button", { name: "Start" }).click();
  const log = chat.getByRole("log");
  await expect(log).toContainText(`now linked to ${agent.username}`);

  await chat.getByLabel("Message", { exact: true }).fill("0240000011 1gb");
  await chat.getByRole("button", { name: "Send" }).click();
  await log.getByRole("button", { name: /Confirm/ }).click();
  await expect.poll(() => agent.api.get("/order/allorders")).toHaveLength(1);
  const [order] = await agent.api.get("/order/allorders");
  for (const status of ["processing", "completed"])
    await adminApi.put(`/order/update-status/${order._id}`, { status });
  await expect(log).toContainText("✅ Delivered");
  const rows = Array.from({ length: 300 }, (_, place) => `0${201_000_000 + place} 10GB`);
  await chat.getByLabel("Message", { exact: true }).fill(["Morning all", "Telecel", ...rows].join("\n"));
  await chat.getByRole("button", { name: "Send" }).click();
  await expect(log).toContainText(/300 × Telecel 10GB.*from your last 2 messages/s);
  await expect(log.getByText(/^Check these/)).toHaveCount(1);
  await chat
    .getByLabel("Attach a file")
    .setInputFiles({ name: "<b>.png", mimeType: "image/png", buffer: Buffer.from("x") });
  await expect(log).toContainText("📎 <b>.png");
  await expectAccessible(chat);

  await profile.reload();
  await expect(profile.getByText("Stranger")).toBeVisible();
  await profile.getByRole("button", { name: "Unlink" }).click();
  await expect(profile.getByRole("button", { name: "Link Telegram" })).toBeVisible();
  await expectBalancedBooks();
});
