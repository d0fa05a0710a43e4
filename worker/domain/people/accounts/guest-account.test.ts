import { expect, test } from "vitest";
import { adjustWallet } from "#domain/money/wallet";
import { openGuests } from "#tests/open-guests";
import { password } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { guestAccountId } from "#values/guests";
import { findUser, getUser, suggestUsers } from "./find-users";
import { listUsers } from "./list-users";
import { correctEmail, setLevel, setStatus } from "./manage-user";
import { register } from "./register";
import { handOutResetLink } from "./reset-links";
import { signIn } from "./sign-in";

async function afterGuestsOrder() {
  const opened = await openGuests();
  await opened.guestOrder();
  expect(await opened.sql("select 1 from users where id = ?", guestAccountId)).toHaveLength(1);
  return opened;
}

test("the guests' account is in no list, search or suggestion", async () => {
  const { shop, admin } = await afterGuestsOrder();
  expect(succeeded(await listUsers(shop, admin, { size: 20 })).rows.map(({ id }) => id)).toEqual([admin.id]);
  expect(succeeded(await listUsers(shop, admin, { size: 20, level: "Customer" })).rows).toEqual([]);
  for (const typed of ["guest", "Guest", "no account"]) {
    expect(succeeded(await listUsers(shop, admin, { size: 20, search: typed })).rows).toEqual([]);
    expect(succeeded(await suggestUsers(shop, admin, typed))).toEqual([]);
    expect((await findUser(shop, admin, typed)).ok).toBe(false);
  }
});

test("nobody can sign in as it, and no admin can change it or its wallet", async () => {
  const { shop, admin, expectBalancedBooks } = await afterGuestsOrder();
  for (const phone of ["guest", "no account", ""])
    expect((await signIn(shop, { phone, password: "" })).ok).toBe(false);
  const answers = await Promise.all([
    getUser(shop, admin, guestAccountId),
    setLevel(shop, admin, guestAccountId, "Admin"),
    setStatus(shop, admin, guestAccountId, "Banned"),
    correctEmail(shop, admin, guestAccountId, "someone@example.com"),
    handOutResetLink(shop, admin, guestAccountId),
    adjustWallet(shop, admin, { userId: guestAccountId, amount: 5 }),
  ]);
  expect(answers.map(({ code }) => code)).toEqual(Array(6).fill("not_found"));
  await expectBalancedBooks();
});

test("a user may be called Guest, and guests still buy", async () => {
  const { shop, admin, guestOrder } = await openGuests();
  const details = { username: "Guest", phone: "0240000055", email: "guest@example.com", password };
  const { user } = succeeded(await register(shop, details));
  expect((await guestOrder()).order).toBeTruthy();
  expect(succeeded(await findUser(shop, admin, "Guest")).id).toBe(user.id);
});
