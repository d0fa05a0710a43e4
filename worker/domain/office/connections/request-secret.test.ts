import { expect, test, vi } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { openConnections } from "#tests/open-connections";
import { atOnce, succeeded } from "#tests/results";
import { requestWebhookSecret } from "./request-secret";

async function openPortal() {
  const t = await openConnections({ BUNDLEPORTAL_WEBHOOK_SECRET: "" });
  const request = async (idempotencyKey: string) => ({
    ...(await t.request("bundleportal")),
    idempotencyKey,
  });
  return { ...t, request, callService: vi.spyOn(t.shop.connector, "fetch") };
}

test("a request that arrives three times asks for one secret, and the supplier's webhooks are then believed", async () => {
  const t = await openPortal();
  const request = await t.request("register-1");
  const answers = await atOnce(3, () => requestWebhookSecret(t.shop, t.admin, request));
  expect(answers.map(succeeded).sort()).toEqual([false, false, true]);
  expect(t.callService).toHaveBeenCalledOnce();
  expect(await t.view("bundleportal")).toMatchObject({ gaps: [], keyFrom: "secret" });

  succeeded(await setRoute(t.shop, t.admin, "MTN", ["bundleportal"]));
  const order = await t.buy(await t.person("Agent", { cedis: 10 }));
  await t.runJobs();
  const portal = t.sandbox.bundleportal;
  expect(await portal.setStatus(portal.bought[0], "completed")).toBe(200);
  expect(await t.sql("select status from orders where reference = ?", order.reference)).toEqual([
    { status: "completed" },
  ]);
});

test("a lost reply is named, and asking again mends it", async () => {
  const t = await openPortal();
  t.sandbox.bundleportal.faults.set("drop", 1);
  const lost = await requestWebhookSecret(t.shop, t.admin, await t.request("register-1"));
  expect(lost).toMatchObject({
    ok: false,
    message: expect.stringContaining("may have replaced the old one"),
  });
  expect((await t.view("bundleportal")).gaps).toHaveLength(1);
  succeeded(await requestWebhookSecret(t.shop, t.admin, await t.request("register-2")));
  expect((await t.view("bundleportal")).gaps).toEqual([]);
});

test("it needs the admin's password", async () => {
  const t = await openPortal();
  const request = { ...(await t.request("register-1")), proof: { currentPassword: "a guess", code: "" } };
  expect((await requestWebhookSecret(t.shop, t.admin, request)).ok).toBe(false);
  expect(t.callService).not.toHaveBeenCalled();
});
