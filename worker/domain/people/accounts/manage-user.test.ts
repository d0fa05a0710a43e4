import { runDurableObjectAlarm } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "#tests/listen";
import { openShop } from "#tests/open-shop";
import { succeeded, tally } from "#tests/results";
import { sessionEndedCode } from "#values/live";
import { walletOf } from "../../../objects/stubs";
import { correctEmail, setLevel, setStatus } from "./manage-user";
import { identify } from "./sessions";

test("a change of level applies to the next purchase and to an open socket, and is logged once", async () => {
  const { admin, person, sql, expectBalancedBooks } = await openShop({ objects: true });
  const user = await person("Customer", { cedis: 10 });
  const socket = await listen(user);

  for (const userLevel of ["Super Agent", "SuperAgent"]) {
    expect((await admin.api.put(`/user/${user.id}/level`, { userLevel })).body.userLevel).toBe("SuperAgent");
  }

  await socket.hears("CurrUserUpdated", { userLevel: "SuperAgent" });
  const order = await user.api.post("/order/create", {
    network: "MTN",
    offer: "1GB",
    receiver: "0240000099",
  });
  expect(order.body.totalAmount).toBe(4.2);
  expect(await sql("select actor_id, user_id, deed from audit_log where deed like 'set the level%'")).toEqual(
    [{ actor_id: admin.id, user_id: user.id, deed: "set the level to Super Agent" }],
  );
  await expectBalancedBooks();
});

test("a ban closes open sockets and refuses the next request, until it is lifted", async () => {
  const { admin, person } = await openShop({ objects: true });
  const user = await person();
  const socket = await listen(user);

  await admin.api.put(`/user/${user.id}/status`, { status: "Banned" });
  await expect.poll(() => socket.closeCode).toBe(sessionEndedCode);
  expect(await user.api.get("/user/me")).toMatchObject({ status: 403, body: { code: "banned" } });
  await admin.api.put(`/user/${user.id}/status`, { status: "Active" });
  expect((await user.api.get("/user/me")).status).toBe(200);
});

test("a demoted admin's open socket hears no more of other people", async () => {
  const { shop, admin, person, fund } = await openShop({ objects: true });
  const [former, customer] = [await person("Admin"), await person()];
  const [socket, office] = [await listen(former), await listen(admin)];

  succeeded(await setLevel(shop, admin, former.id, "Agent"));
  await fund(customer, 5);
  await office.hears("userUpdated", { _id: customer.id });
  await fund(former, 1);

  await socket.hears("CurrUserUpdated", { balance: 1 });
  expect(JSON.stringify(socket.messages)).not.toContain(customer.id);
});

test("an open socket is closed at midnight and not before", async () => {
  const { shop, person } = await openShop({ objects: true });
  const user = await person();
  const socket = await listen(user);
  const { expiresAt } = succeeded(await identify(shop, user.token)).session;
  const now = vi.spyOn(Date, "now").mockReturnValue(expiresAt - 1);
  onTestFinished(() => now.mockRestore());

  expect(await runDurableObjectAlarm(walletOf(env, user.id))).toBe(true);
  expect(await walletOf(env, user.id).hear([])).toBe(true);
  now.mockReturnValue(expiresAt);
  expect(await runDurableObjectAlarm(walletOf(env, user.id))).toBe(true);

  await expect.poll(() => socket.closeCode).toBe(sessionEndedCode);
});

test("the last active Admin stays, even when two admins remove each other at once", async () => {
  const { shop, admin, person, sql } = await openShop();
  expect(await setLevel(shop, admin, admin.id, "Agent")).toMatchObject({ code: "last_admin" });
  expect(await setStatus(shop, admin, admin.id, "Banned")).toMatchObject({ code: "last_admin" });
  const rival = await person("Admin");

  const results = await Promise.all([
    setLevel(shop, admin, rival.id, "Customer"),
    setStatus(shop, rival, admin.id, "Banned"),
  ]);

  expect(tally(results)).toEqual({ ok: 1, last_admin: 1 });
  expect(await sql("select id from users where level = 'Admin' and status = 'Active'")).toHaveLength(1);
  expect(await sql("select id from audit_log where user_id is not null")).toHaveLength(1);
});

test("a bad level, an unknown user, a taken e-mail and a caller who is no admin are refused", async () => {
  const { shop, admin, person } = await openShop();
  const user = await person();

  expect(await setLevel(shop, admin, user.id, "Boss")).toMatchObject({ code: "invalid_input" });
  expect(await setStatus(shop, admin, "nobody", "Banned")).toMatchObject({ code: "not_found" });
  expect(await correctEmail(shop, admin, user.id, admin.email)).toMatchObject({ code: "already_taken" });
  expect(await setLevel(shop, user, user.id, "Admin")).toMatchObject({ code: "forbidden" });
  expect(await correctEmail(shop, user, user.id, "a@example.com")).toMatchObject({ code: "forbidden" });
});
