import { expect, test } from "vitest";
import { apiOf } from "#tests/api";
import { listen } from "#tests/listen";
import { openShopWithServices } from "#tests/open-services";
import { openShop, password } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { hourMs } from "#values/dates";
import { sessionEndedCode } from "#values/live";
import { correctEmail } from "./manage-user";
import { handOutResetLink } from "./reset-links";
import { identify } from "./sessions";
import { changePassword, resetPassword } from "./set-password";
import { signIn } from "./sign-in";

const fresh = "a new password";

test("an e-mailed link is stored only hashed and sealed, and sets the password once", async () => {
  const { shop, api, person, sql } = await openShopWithServices();
  const user = await person();
  await api.post("/user/forget-password", { email: ` ${user.email.toUpperCase()} ` });
  const [job] = await sql("select * from jobs where kind = 'email_reset' and subject = ?", user.id);
  const token = shop.vault.open(job.sealed);
  expect(JSON.stringify([job, await sql("select * from password_resets")])).not.toContain(token);
  const reset = (typed: string) => api.post(`/user/reset-password/${token}`, { password: typed });

  expect((await reset("short")).body).toMatchObject({ code: "invalid_input", field: "password" });
  expect((await reset(fresh)).status).toBe(200);
  expect(await reset("another password")).toMatchObject({ status: 400, body: { code: "link_expired" } });
  expect((await signIn(shop, { phone: user.phone, password })).ok).toBe(false);
  expect((await signIn(shop, { phone: user.phone, password: fresh })).ok).toBe(true);
});

test("an unknown address and a throttled account get the same answer, and no e-mail", async () => {
  const { api, person, sql, clock } = await openShopWithServices();
  const { email } = await person();
  const ask = async (email: string) => (await api.post("/user/forget-password", { email })).body;
  const emails = () => sql("select id from jobs where kind = 'email_reset'");

  const answers = [await ask("nobody@example.com"), ...(await atOnce(8, () => ask(email)))];
  expect(answers).toEqual(Array(9).fill({ message: "Password reset email sent. Please check your inbox." }));
  expect(await emails()).toHaveLength(3);
  clock.now += hourMs;
  await ask(email);
  expect(await emails()).toHaveLength(4);
  expect(await ask("not an address")).toMatchObject({ code: "invalid_input" });
});

test("a link dies after an hour, with a newer link from an admin, and with a corrected e-mail", async () => {
  const { shop, admin, person, clock } = await openShop();
  const user = await person();
  const link = async () => succeeded(await handOutResetLink(shop, admin, user.id)).token;
  const expectDead = async (token: string) =>
    expect(await resetPassword(shop, token, fresh)).toMatchObject({ code: "link_expired" });

  const [replaced, late] = [await link(), await link()];
  await expectDead(replaced);
  clock.now += hourMs;
  await expectDead(late);
  const misdirected = await link();
  succeeded(await correctEmail(shop, admin, user.id, "right@example.com"));
  await expectDead(misdirected);
  expect(await handOutResetLink(shop, user, admin.id)).toMatchObject({ code: "forbidden" });
});

test("a link used twice at once works once, and ends every session and socket", async () => {
  const { shop, admin, person } = await openShop({ objects: true });
  const user = await person();
  const socket = await listen(user);
  const { token } = succeeded(await handOutResetLink(shop, admin, user.id));

  const results = await atOnce(2, (place) => resetPassword(shop, token, `${fresh} ${place}`));

  expect(tally(results)).toEqual({ ok: 1, link_expired: 1 });
  expect((await user.api.get("/user/me")).status).toBe(401);
  await expect.poll(() => socket.closeCode).toBe(sessionEndedCode);
});

test("a change of password needs the current one, and keeps only this session", async () => {
  const { shop, person } = await openShop();
  const user = await person();
  const caller = succeeded(await identify(shop, user.token));
  const elsewhere = apiOf(shop, succeeded(await signIn(shop, { phone: user.phone, password })).token);

  const guess = await changePassword(shop, caller, { currentPassword: "a guess", password: fresh });
  expect(guess).toMatchObject({ field: "currentPassword" });
  succeeded(await changePassword(shop, caller, { currentPassword: password, password: fresh }));

  expect((await user.api.get("/user/me")).status).toBe(200);
  expect((await elsewhere.get("/user/me")).status).toBe(401);
  expect((await signIn(shop, { phone: user.phone, password: fresh })).ok).toBe(true);
});

test("a sign-in with the old password that a reset overtakes gets no session", async () => {
  const { shop, admin, person, sql } = await openShop();
  const user = await person();
  const { token } = succeeded(await handOutResetLink(shop, admin, user.id));
  const d1 = shop.db.$client;
  let isStoringSession = false;
  const overtaken = {
    prepare(query: string) {
      isStoringSession ||= query.startsWith('insert into "sessions"');
      return d1.prepare(query);
    },
    async batch(statements: D1PreparedStatement[]) {
      if (isStoringSession) succeeded(await resetPassword(shop, token, fresh));
      return d1.batch(statements);
    },
  };
  const db = Object.create(shop.db, { $client: { value: overtaken } });

  expect(await signIn({ ...shop, db }, { phone: user.phone, password })).toMatchObject({
    code: "wrong_credentials",
  });
  expect(await sql("select id from sessions where user_id = ?", user.id)).toEqual([]);
});
