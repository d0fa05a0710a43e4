import { hashSync } from "bcryptjs";
import { expect, test } from "vitest";
import { oldHashes, oldPassword } from "#tests/old-passwords";
import { openShop } from "#tests/open-shop";
import { atOnce, tally } from "#tests/results";
import { signIn } from "./sign-in";
import { upgradeHash } from "./upgrade-hash";

async function openWith(hash: string) {
  const t = await openShop();
  const user = await t.person();
  await t.sql("update users set password_hash = ? where id = ?", hash, user.id);
  return {
    ...t,
    user,
    tryPassword: (password: string) => signIn(t.shop, { phone: user.phone, password }, null),
    stored: async () =>
      (await t.sql("select password_hash from users where id = ?", user.id))[0].password_hash,
  };
}

test.each(oldHashes)("the hash %s signs in, and is then replaced with no reset", async (hash) => {
  const { tryPassword, stored, sql } = await openWith(hash);
  expect([(await tryPassword("wrong")).ok, await stored()]).toEqual([false, hash]);
  expect((await tryPassword(oldPassword)).ok).toBe(true);
  expect(await stored()).toMatch(/^scrypt\$/);
  expect(await sql("select * from last_password_resets")).toEqual([]);
});

test("two first sign-ins at once both get in, and the password still works", async () => {
  const { tryPassword } = await openWith(oldHashes[0]);
  expect(tally(await atOnce(2, () => tryPassword(oldPassword)))).toEqual({ ok: 2 });
  expect((await tryPassword(oldPassword)).ok).toBe(true);
});

test("a password that was changed during the sign-in is not put back", async () => {
  const { shop, user, stored } = await openWith("changed");
  expect(await upgradeHash(shop, user.id, oldPassword, oldHashes[0])).toBeUndefined();
  expect(await stored()).toBe("changed");
});

test("a slip past bcrypt's 72 bytes does not become the password", async () => {
  const long = "x".repeat(72);
  const { tryPassword } = await openWith(hashSync(`${long}right`, 4));
  await tryPassword(`${long}slip`);
  expect((await tryPassword(`${long}right`)).ok).toBe(true);
});

test("a hash that would take days to check is not checked", async () => {
  const { tryPassword } = await openWith(oldHashes[0].replace("$04$", "$31$"));
  expect((await tryPassword(oldPassword)).ok).toBe(false);
});
