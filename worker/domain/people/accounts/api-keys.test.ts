import { env, exports } from "cloudflare:workers";
import { expect, test } from "vitest";
import type { Shop } from "#domain/kernel";
import { apiOf } from "#tests/api";
import { listen } from "#tests/listen";
import { oneGb, openShop, password } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";
import { sessionEndedCode } from "#values/live";
import { createApiKey, listApiKeys, revokeApiKey } from "./api-keys";
import { identifyBearer } from "./identify-bearer";
import { handOutResetLink } from "./reset-links";
import type { Caller } from "./sessions";
import { changePassword, resetPassword } from "./set-password";

async function keyOf(shop: Shop, { caller }: { caller: Caller }, name = "Site") {
  const { id, secret } = succeeded(await createApiKey(shop, caller, name));
  return { id, token: secret, api: apiOf(shop, secret) };
}

test("a key is stored hashed, outlives midnight, buys at its owner's price and notes its use", async () => {
  const { shop, person, clock, sql, database, expectBalancedBooks } = await openShop();
  const agent = await person("Agent", { cedis: 10 });
  const key = await keyOf(shop, agent);
  expect(JSON.stringify(await sql("select * from api_keys"))).not.toContain(key.token.slice(5, -4));

  clock.now += 3 * dayMs;

  expect((await key.api.post("/order/create", oneGb)).body).toMatchObject({ totalAmount: 4.5 });
  expect(await listApiKeys(shop, agent)).toMatchObject([{ name: "Site", lastUsedAt: clock.now }]);
  expect(await database.measure(() => key.api.get("/user/me"))).toMatchObject({ calls: 1, rowsWritten: 0 });
  await expectBalancedBooks();
});

test("racing requests make one key of a name, and five in all", async () => {
  const { shop, person } = await openShop();
  const user = await person();
  const make = async (names: string[]) =>
    (await Promise.all(names.map((name) => createApiKey(shop, user.caller, name)))).filter(({ ok }) => ok);

  expect(await make(["Site", " Site ", ""])).toHaveLength(1);
  expect(await make([..."abcdefg"])).toHaveLength(4);
  expect(await createApiKey(shop, user.caller, "h")).toMatchObject({
    message: expect.stringContaining("at most 5"),
  });
});

test("a key cannot change the password or manage keys, and a stranger cannot revoke it", async () => {
  const { shop, person } = await openShop();
  const key = await keyOf(shop, await person());
  const caller = succeeded(await identifyBearer(shop, key.token));

  for (const refusal of [
    await changePassword(shop, caller, { currentPassword: password, password: "another-password" }),
    await createApiKey(shop, caller, "More"),
    await revokeApiKey(shop, caller.user, key.id),
  ])
    expect(refusal).toMatchObject({ code: "forbidden" });
  await revokeApiKey(shop, await person(), key.id);
  expect((await key.api.get("/user/me")).status).toBe(200);
});

test("an Admin's key sees and hears only its owner's rows", async () => {
  const { shop, admin, person, buy, fund } = await openShop({ objects: true });
  const key = await keyOf(shop, admin);
  const [socket, office] = [await listen(key), await listen(admin)];
  // This news says that the owner is an Admin, which must not promote the socket.
  await fund(admin, 1);
  const { reference } = await buy(await person("Customer", { cedis: 5 }));
  await office.hears("ordersUpdated", { reference });
  await fund(admin, 1);

  await socket.hears("CurrUserUpdated", { balance: 2 });
  expect(socket.messages.map(({ event }) => event)).toEqual(["CurrUserUpdated", "CurrUserUpdated"]);
  expect((await key.api.get("/order/allorders")).body).toEqual([]);
  expect((await key.api.get("/user")).body).toMatchObject([{ _id: admin.id }]);
  expect((await key.api.get(`/order/${reference}`)).status).toBe(404);
});

test.for([
  ["revoking", 401],
  ["a password reset", 401],
  ["a ban", 403],
])("%s stops a key and its socket at once", async ([cause, status]) => {
  const { shop, admin, person } = await openShop({ objects: true });
  const user = await person();
  const key = await keyOf(shop, user);
  const socket = await listen(key);

  if (cause === "revoking") await revokeApiKey(shop, user, key.id);
  else if (cause === "a ban") await admin.api.put(`/user/${user.id}/status`, { status: "Banned" });
  else await resetPassword(shop, succeeded(await handOutResetLink(shop, admin, user.id)).token, password);

  expect((await key.api.get("/user/me")).status).toBe(status);
  await expect.poll(() => socket.closeCode).toBe(sessionEndedCode);
});

test("a key past the rate limit is told when to retry, and its owner's other key goes on", async () => {
  const { shop, admin } = await openShop({ objects: true });
  const [busy, quiet] = [await keyOf(shop, admin), await keyOf(shop, admin, "Other")];
  const call = ({ token }) =>
    exports.default.fetch("https://shop.test/api/user/me", { headers: { Authorization: `Bearer ${token}` } });

  // Polled, because a new minute may begin between using the allowance up and the call.
  await expect
    .poll(async () => {
      while ((await env.API_CALLS.limit({ key: busy.id })).success);
      const { status, headers } = await call(busy);
      return [status, headers.get("Retry-After")];
    })
    .toEqual([429, "60"]);
  expect((await call(quiet)).status).toBe(200);
});
