import { expect, test } from "vitest";
import { openShop, password } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { nextMidnight } from "#values/dates";
import { register } from "./register";
import { identify, signOut } from "./sessions";
import { signIn } from "./sign-in";

const details = { username: " Ama ", phone: "+233 24 000 0021", email: "AMA@Example.com ", password };

test("registering gives an empty Customer's account, whatever else is sent", async () => {
  const { api, sql } = await openShop();

  const { body } = await api.post("/user/register", { ...details, userLevel: "Admin", balance: 100 });

  const clean = { username: "ama", phone: "0240000021", email: "ama@example.com" };
  expect(body).toMatchObject({ ...clean, userLevel: "Customer", balance: 0 });
  const stored = JSON.stringify([await sql("select * from users"), await sql("select * from sessions")]);
  expect(stored).not.toContain(password);
  expect(stored).not.toContain(body.token);
  expect((await api.post("/user/login", { userPhone: "240000021", password })).body).toMatchObject(clean);
});

test("one registration sent twice at once opens one account", async () => {
  const { shop } = await openShop();

  expect(tally(await atOnce(2, () => register(shop, details)))).toEqual({ ok: 1, already_taken: 1 });
});

test.each([
  [{ username: "" }, "username"],
  [{ password: "1234567" }, "password"],
  [{ email: "ama@" }, "email"],
  [{ phone: "0302000021" }, "phone"],
])("registering with %o names the field at fault", async (fault, field) => {
  const { shop } = await openShop();

  expect(await register(shop, { ...details, ...fault })).toMatchObject({ code: "invalid_input", field });
});

test("wrong passwords slow down that account, and no other", async () => {
  const { shop, clock, admin, person } = await openShop();
  const { phone } = await person();
  for (let n = 0; n < 5; n++) {
    expect(await signIn(shop, { phone, password: "guess" })).toMatchObject({ code: "wrong_credentials" });
  }

  expect(await signIn(shop, { phone, password })).toMatchObject({
    code: "too_many_attempts",
    message: "Too many wrong passwords. Try again in 15 seconds.",
  });
  expect((await signIn(shop, { phone: admin.phone, password })).ok).toBe(true);
  clock.now += 15_000;
  expect((await signIn(shop, { phone, password })).ok).toBe(true);
});

test("an unknown number gets the answer of a wrong password", async () => {
  const { shop, admin } = await openShop();

  expect(await signIn(shop, { phone: "0249999999", password })).toEqual(
    await signIn(shop, { phone: admin.phone, password: "guess" }),
  );
});

test("a session lasts until midnight in Ghana, or until its sign-out", async () => {
  const { shop, clock, admin } = await openShop();
  const { token } = succeeded(await signIn(shop, { phone: admin.phone, password }));
  await signOut(shop, admin.token);
  expect(await identify(shop, admin.token)).toMatchObject({ code: "unauthenticated" });

  clock.now = nextMidnight(clock.now) - 1;
  expect((await identify(shop, token)).ok).toBe(true);
  clock.now += 1;
  expect(await identify(shop, token)).toMatchObject({ code: "unauthenticated" });
});
