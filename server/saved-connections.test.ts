import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { openConnections } from "#tests/open-connections";
import { succeeded } from "#tests/results";
import { watchDatabase } from "#tests/watch-database";
import { adoptConnections, currentConnections } from "./saved-connections";
import { shopOf } from "./shop";

afterEach(() => void vi.useRealTimers());

const wait = (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000);
const overloaded = { message: "D1_ERROR: D1 DB is overloaded." };

/** Another isolate than the one in which the admin saves. */
function openIsolate() {
  const database = watchDatabase(env.DB);
  const own = { ...env, DB: database.d1, HUBNET_API_KEY: "the Worker's secret" };
  const keyId = async () => (await shopOf(own)).services.find(({ name }) => name === "hubnet").keyInUse?.id;
  return { env: own, database, keyId };
}

async function openSaved() {
  vi.useFakeTimers({ toFake: ["Date"] });
  const t = await openConnections();
  succeeded(await t.save("hubnet", { HUBNET_API_KEY: "sandbox-hubnet-key" }));
  return t;
}

test("an isolate reads the keys once for many requests, and has a change within a minute", async () => {
  const t = await openSaved();
  const { database, keyId } = openIsolate();
  expect((await database.measure(keyId)).calls).toBe(1);
  wait(19);
  expect((await database.measure(keyId)).calls).toBe(0);

  const first = t.keyId("hubnet");
  succeeded(await t.save("hubnet", { HUBNET_API_KEY: "sandbox-hubnet-key-rotated" }));
  expect(await keyId()).toBe(first);
  wait(45);
  expect(await keyId()).toBe(t.keyId("hubnet"));
});

test("a busy isolate reads them again behind a request, which does not wait", async () => {
  const t = await openSaved();
  const { keyId } = openIsolate();
  const first = await keyId();
  succeeded(await t.save("hubnet", { HUBNET_API_KEY: "sandbox-hubnet-key-rotated" }));
  wait(20);
  expect(await keyId()).toBe(first);
  await vi.waitUntil(async () => (await keyId()) === t.keyId("hubnet"), { timeout: 20_000 });
});

test("a wallet takes its caller's reading, and makes none of its own", async () => {
  const t = await openSaved();
  const wallet = openIsolate();
  adoptConnections(wallet.env, await currentConnections(openIsolate().env));
  expect((await wallet.database.measure(wallet.keyId)).calls).toBe(0);
  expect(await wallet.keyId()).toBe(t.keyId("hubnet"));
});

test("a failed read keeps the last known keys, and never falls back to the Worker's secret", async () => {
  const t = await openSaved();
  const { database, keyId } = openIsolate();
  database.failNext("before", /connections/, overloaded);
  expect(await keyId()).toBeUndefined();
  expect(await keyId()).toBe(t.keyId("hubnet"));

  wait(3600);
  database.failNext("before", /connections/, overloaded);
  expect(await keyId()).toBe(t.keyId("hubnet"));
});
