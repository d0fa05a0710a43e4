import { expect, test } from "vitest";
import { openShop, password } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { createAdmin, recoverAdmin } from "./owner-access";
import { identify } from "./sessions";
import { resetPassword } from "./set-password";

const chosen = "a long new passphrase";

test("a new admin has no password until the link sets one", async () => {
  const { shop, api } = await openShop();
  const details = { phone: "+233 24 555 0101", email: "Owner@Example.com", username: "owner" };
  const token = succeeded(await createAdmin(shop, details));
  const signIn = () => api.post("/user/login", { userPhone: "0245550101", password: chosen });
  expect((await signIn()).status).toBe(401);
  succeeded(await resetPassword(shop, token, chosen));
  expect((await signIn()).status).toBe(200);
  expect(await createAdmin(shop, details)).toMatchObject({ code: "already_taken" });
});

test("recovery lifts a ban, a demotion, two-step verification and the wait, and ends every older way in", async () => {
  const { shop, api, admin, sql, reload } = await openShop();
  await sql("update users set status = 'Banned', is_orders_only = 1");
  await sql("insert into second_steps values (?, 'sealed', null, 0)", admin.id);
  await sql("insert into sign_in_failures values (?, 20, ?)", admin.phone, shop.now());
  await sql("insert into api_keys values ('hash', ?, 'site', 'abcd', 0, null)", admin.id);
  const signIn = (typed: string) => api.post("/user/login", { userPhone: admin.phone, password: typed });

  const token = succeeded(await recoverAdmin(shop, await reload(admin)));
  expect(await reload(admin)).toMatchObject({ level: "Admin", status: "Active", isOrdersOnly: false });
  expect(await identify(shop, admin.token)).toMatchObject({ code: "unauthenticated" });
  expect(await sql("select * from api_keys")).toEqual([]);
  expect((await signIn(password)).status).toBe(401);
  succeeded(await resetPassword(shop, token, chosen));
  expect((await signIn(chosen)).status).toBe(200);
});

test("whoever registered the owner's number keeps no inbox that could reset the promoted account", async () => {
  const { shop, person, reload } = await openShop();
  const customer = await person();
  expect(await recoverAdmin(shop, customer)).toMatchObject({ code: "invalid_input" });
  succeeded(await recoverAdmin(shop, customer, "owner@example.com"));
  expect(await reload(customer)).toMatchObject({ level: "Admin", email: "owner@example.com" });
});
