import { URI } from "otpauth";
import { expect, test, vi } from "vitest";
import { commit } from "#domain/kernel";
import { openShop, password } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { updateProfile } from "../profile";
import { handOutResetLink } from "../reset-links";
import { identify, newSession } from "../sessions";
import { resetPassword } from "../set-password";
import { finishSignIn, startSignIn } from "../sign-in";
import { renewRecoveryCodes, startTwoStepSetUp, turnOffTwoStep, turnOnTwoStep, viewTwoStep } from "./manage";
import { clearTwoStepWrites } from "./state";
import { ticketLifeMs } from "./ticket";

const wrongCode = "0000 0000 0000 0000";
const proof = (code: string) => ({ currentPassword: password, code });

async function settingUp() {
  const opened = await openShop();
  const { shop, clock, api, sql } = opened;
  const staff = await opened.person("Admin", { isOrdersOnly: true });
  const caller = succeeded(await identify(shop, staff.token));
  succeeded(await startTwoStepSetUp(shop, caller));
  const view = await viewTwoStep(shop, caller);
  if (view?.state !== "setting up") throw new Error("The set-up did not start.");
  return {
    ...opened,
    staff,
    caller,
    view,
    appCode: (offsetMs = 0) => URI.parse(view.uri).generate({ timestamp: clock.now + offsetMs }),
    login: (more = {}) => api.post("/user/login", { userPhone: staff.phone, password, ...more }),
    deeds: async () =>
      (await sql("select deed from audit_log where user_id = ? order by id", staff.id)).map(
        ({ deed }) => deed,
      ),
  };
}

async function turnedOn() {
  const opened = await settingUp();
  const { shop, caller, appCode, clock, staff } = opened;
  const codes = succeeded(await turnOnTwoStep(shop, caller, proof(appCode())));
  clock.now += 90_000;
  const started = succeeded(await startSignIn(shop, { phone: staff.phone, password }));
  if (!("ticket" in started)) throw new Error("The password alone gave a session.");
  const finish = (code: string, ticket = started.ticket) => finishSignIn(shop, { ticket, code });
  return { ...opened, codes, ticket: started.ticket, finish };
}

test("turning it on takes the password and a code, ends other sessions and stores no secret", async () => {
  const { shop, caller, view, appCode, login, sql, deeds } = await settingUp();
  const closed = vi.spyOn(shop.live, "closeSessions");
  const elsewhere = succeeded(await identify(shop, (await login({ code: "ignored" })).body.token));
  expect(await viewTwoStep(shop, elsewhere)).toEqual({ state: "off" });
  const turnOn = (typed = {}) => turnOnTwoStep(shop, caller, { ...proof(appCode()), ...typed });

  expect(await turnOn({ currentPassword: "guess" })).toMatchObject({ field: "currentPassword" });
  expect(await turnOn({ code: wrongCode })).toMatchObject({ code: "wrong_code" });
  const codes = succeeded(await turnOn());
  await startTwoStepSetUp(shop, caller);

  expect(await viewTwoStep(shop, caller)).toEqual({ state: "on", codesLeft: 10 });
  expect(closed.mock.calls).toEqual([[caller.user.id, [elsewhere.session.id]]]);
  expect(await sql("select id from sessions where user_id = ?", caller.user.id)).toEqual([
    { id: caller.session.id },
  ]);
  const stored = JSON.stringify([
    await sql("select * from second_steps"),
    await sql("select * from recovery_codes"),
  ]);
  for (const secret of [view.key, ...codes]) expect(stored).not.toContain(secret.replaceAll(" ", ""));
  expect(await deeds()).toEqual(["turned on two-step verification"]);
});

test("a Customer is not offered it", async () => {
  const { shop, person } = await openShop();
  const { session } = newSession(shop, "");
  const caller = { user: await person(), session };

  expect(await viewTwoStep(shop, caller)).toBeNull();
  expect(await startTwoStepSetUp(shop, caller)).toMatchObject({ code: "forbidden" });
});

test("the API asks for a code only after a right password, and takes each code once", async () => {
  const { login, appCode, finish } = await turnedOn();

  expect(await login()).toMatchObject({ status: 401, body: { code: "code_required" } });
  expect((await login({ password: "guess", code: appCode() })).body.code).toBe("wrong_credentials");
  expect(await finish(appCode(-60_000))).toMatchObject({ code: "wrong_code" });
  expect((await login({ code: Number(appCode(-30_000)) })).body.token).toBeTypeOf("string");
  const spaced = appCode().replace(/.../, " $& ");
  expect(tally(await atOnce(3, () => finish(spaced)))).toEqual({ ok: 1, wrong_code: 2 });
});

test("wrong codes bring a wait that no password, reset or new number ends", async () => {
  const { shop, admin, staff, clock, login, appCode, finish } = await turnedOn();

  expect(tally(await atOnce(4, () => finish(wrongCode)))).toEqual({ wrong_code: 4 });
  expect((await login()).body.code).toBe("code_required");
  expect(tally(await atOnce(8, () => finish(wrongCode)))).toEqual({ wrong_code: 1, too_many_attempts: 7 });
  await resetPassword(shop, succeeded(await handOutResetLink(shop, admin, staff.id)).token, password);
  const { phone: userPhone } = succeeded(await updateProfile(shop, staff, { phone: "0240000077" }));
  expect((await login({ userPhone, code: appCode() })).status).toBe(429);

  clock.now += 15_000;
  expect((await login({ userPhone })).body.code).toBe("code_required");
  expect((await login({ userPhone, code: appCode() })).status).toBe(200);
});

test("a ticket ends with time or a new password, and cannot be altered", async () => {
  const { shop, admin, staff, clock, appCode, ticket, finish } = await turnedOn();
  const expired = { code: "unauthenticated" };

  expect(await finish(appCode(), ticket.replace(/\.1/, ".2"))).toMatchObject(expired);
  clock.now += ticketLifeMs;
  expect(await finish(appCode())).toMatchObject(expired);
  clock.now -= ticketLifeMs;
  await resetPassword(
    shop,
    succeeded(await handOutResetLink(shop, admin, staff.id)).token,
    "another-password",
  );
  expect(await finish(appCode())).toMatchObject(expired);
});

test("a recovery code works once, and new codes replace the old", async () => {
  const { shop, staff, codes, finish, appCode, deeds } = await turnedOn();

  expect(tally(await atOnce(2, () => finish(codes[0].replaceAll(" ", "-"))))).toEqual({
    ok: 1,
    wrong_code: 1,
  });
  const renewed = succeeded(await renewRecoveryCodes(shop, staff, proof(appCode())));

  expect(await finish(codes[1])).toMatchObject({ code: "wrong_code" });
  expect((await finish(renewed[0])).ok).toBe(true);
  expect((await deeds()).slice(1)).toEqual([
    "used a recovery code",
    "made new recovery codes",
    "used a recovery code",
  ]);
});

test("turning it off takes the password and a code", async () => {
  const { shop, staff, appCode, login, deeds } = await turnedOn();
  const turnOff = (typed = {}) => turnOffTwoStep(shop, staff, { ...proof(appCode()), ...typed });

  expect(await turnOff({ currentPassword: "guess" })).toMatchObject({ field: "currentPassword" });
  expect(await turnOff({ code: wrongCode })).toMatchObject({ code: "wrong_code" });
  succeeded(await turnOff());

  expect((await login()).status).toBe(200);
  expect((await deeds()).at(-1)).toBe("turned off two-step verification");
});

test("the command line's write lets a locked-out admin in with the password", async () => {
  const { shop, staff, login, deeds } = await turnedOn();

  await commit(shop.db, clearTwoStepWrites(shop, staff.id));

  expect((await login()).status).toBe(200);
  expect((await deeds()).at(-1)).toBe("turned off two-step verification from the command line");
});
