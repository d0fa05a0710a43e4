import { exports } from "cloudflare:workers";
import { expect, test } from "vitest";
import { createApiKey } from "#domain/people/accounts";
import { listen } from "#tests/listen";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { sessionEndedCode } from "#values/live";

test("a user and the admins hear of the user's balance, orders and top-ups, and nobody else does", async () => {
  const { admin, person, buy, fund } = await openShop({ objects: true });
  const [buyer, stranger] = [await person(), await person()];
  const [own, office, other] = [await listen(buyer), await listen(admin), await listen(stranger)];

  const { body: topUp } = await buyer.api.post("/recharge", { amount: 50 });
  await admin.api.put(`/recharge/${topUp._id}/approve`);
  const { reference } = await buy(buyer);
  await admin.api.put(`/order/update-status/${reference}`, { status: "processing" });

  for (const socket of [own, office]) {
    await socket.hears("rechargeUpdated", { _id: topUp._id, status: "approved" });
    await socket.hears("ordersUpdated", { reference, status: "processing" });
  }
  await own.hears("CurrUserUpdated", { balance: 45 });
  await office.hears("userUpdated", { _id: buyer.id, balance: 45 });
  // A socket delivers in order, so anything that leaked would have come before this.
  await fund(stranger, 1);
  await other.hears("CurrUserUpdated", { _id: stranger.id });
  expect(other.messages).toHaveLength(1);
});

test("an admin's page keeps the shop's feed when their API key opens a socket too", async () => {
  const { shop, admin, person, fund } = await openShop({ objects: true });
  const office = await listen(admin);
  const program = await listen({ token: succeeded(await createApiKey(shop, admin.caller, "Site")).secret });
  const buyer = await person();

  await fund(buyer, 7);

  await office.hears("userUpdated", { _id: buyer.id, balance: 7 });
  await fund(admin, 1);
  await program.hears("CurrUserUpdated", { _id: admin.id });
  expect(program.messages).toHaveLength(1);
});

test("signing out closes that session's socket", async () => {
  const { person } = await openShop({ objects: true });
  const user = await person();
  const socket = await listen(user);

  await user.api.post("/user/logout");

  await expect.poll(() => socket.closeCode).toBe(sessionEndedCode);
});

test("a socket needs a session, and a cookie counts only from the shop's own pages", async () => {
  const { admin } = await openShop({ objects: true });
  const connect = (headers) =>
    exports.default.fetch("https://shop.test/api/live", { headers: { Upgrade: "websocket", ...headers } });

  expect((await connect({})).status).toBe(401);
  expect(
    (await connect({ Cookie: `__Host-session=${admin.token}`, Origin: "https://other.test" })).status,
  ).toBe(403);
});
