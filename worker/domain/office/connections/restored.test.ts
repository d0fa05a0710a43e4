import { expect, test } from "vitest";
import { recover, resumeWork } from "#domain/office/recovery";
import { checkOutTopUp } from "#domain/selling/checkout";
import { openConnections, proof } from "#tests/open-connections";
import { succeeded } from "#tests/results";
import { confirmRestoredKeys } from "./restored";
import { connections } from "./tables";

const liveKey = { PAYSTACK_SECRET_KEY: "sk_live_sandbox" };
const refusal = (words: string) => ({ ok: false, message: expect.stringContaining(words) });

/** Puts the connections back as they are now, after `later` has changed them, and recovers. */
async function restoreAfter({ shop }, later: () => Promise<unknown>) {
  const { db } = shop;
  const backedUp = await db.select().from(connections);
  await later();
  const replaced = await db.delete(connections).returning();
  for (const row of backedUp) await db.insert(connections).values(row);
  const recovery = await recover(shop, replaced);
  await shop.connector.reload();
  return recovery;
}

test("a restored key is off, and work stays paused, until an admin confirms it", async () => {
  const t = await openConnections();
  const { shop, admin } = t;
  succeeded(await t.save("hubnet", { HUBNET_API_KEY: "sandbox-hubnet-key-rotated" }));
  const saved = t.keyId("hubnet");
  expect((await recover(shop)).heldKeys).toBe(1);
  await shop.connector.reload();
  expect([(await t.view("hubnet")).source, t.keyId("hubnet")]).toEqual(["restored", undefined]);
  expect(await resumeWork(shop, admin)).toMatchObject(refusal("restored keys"));

  const guess = { ...proof, currentPassword: "a guess" };
  expect(await confirmRestoredKeys(shop, admin, ["hubnet"], guess)).toMatchObject({ ok: false });
  succeeded(await confirmRestoredKeys(shop, admin, ["hubnet"], proof));
  expect(t.keyId("hubnet")).toBe(saved);
  succeeded(await resumeWork(shop, admin));
});

test("a key that was saved after the backup is held too, and the secret that it replaced stays out", async () => {
  const t = await openConnections();
  const recovery = await restoreAfter(t, async () => {
    succeeded(await t.save("paystack", liveKey));
    await t.sql("update connections set changed_by = 'an admin who came after the backup'");
  });
  expect([recovery.heldKeys, t.keyId("paystack")]).toEqual([1, undefined]);
  expect((await t.view("paystack")).lastChange.text).toMatch(/^An admin changed/);
  expect(await t.remove("paystack")).toMatchObject(refusal("test key"));

  succeeded(await confirmRestoredKeys(t.shop, t.admin, ["paystack"], proof));
  expect(await t.view("paystack")).toMatchObject({ source: "saved", isTestMode: false });
});

test("a backup's test key cannot be confirmed in a shop that has gone live since", async () => {
  const t = await openConnections({ PAYSTACK_SECRET_KEY: "" });
  succeeded(await t.save("paystack", { PAYSTACK_SECRET_KEY: "sk_test_sandbox" }));
  await restoreAfter(t, async () => succeeded(await t.save("paystack", liveKey)));
  expect(await confirmRestoredKeys(t.shop, t.admin, ["paystack"], proof)).toMatchObject(refusal("test key"));
});

test.each([
  ["confirmed", (t) => confirmRestoredKeys(t.shop, t.admin, ["paystack"], proof)],
  ["replaced", (t) => t.save("paystack", liveKey)],
])("an earlier release's open work stays the Worker's secret's when a held key is %s", async (_, settle) => {
  const t = await openConnections();
  const secrets = t.keyId("paystack");
  succeeded(await checkOutTopUp(t.shop, await t.person("Agent"), { amount: 50 }));
  await restoreAfter(t, async () => succeeded(await t.save("paystack", liveKey)));
  await t.sql("update payments set key_id = null");
  succeeded(await settle(t));
  expect(await t.sql("select key_id from payments")).toEqual([{ key_id: secrets }]);
});
