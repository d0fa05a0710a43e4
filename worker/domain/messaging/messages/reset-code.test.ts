import { expect, test } from "vitest";
import { resetPasswordByCode, signIn, updateProfile } from "#domain/people/accounts";
import { maxCodesInDay } from "#internal/people/accounts/reset-codes";
import { openBot } from "#tests/open-bot";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import { noEmailSuffix } from "#values/email";
import { requestResetCode } from "./reset-code";

const password = "a new password";
const otherThan = (code: string) => (code === "000000" ? "000001" : "000000");

async function open() {
  const t = await openBot();
  async function withoutEmail(...who: Parameters<typeof t.person>) {
    const user = await t.person(...who);
    await t.sql("update users set email = phone || ? where id = ?", noEmailSuffix, user.id);
    return user;
  }
  const user = await withoutEmail("Agent");
  const codes = () => t.sandbox.sms.sent().map(({ text }) => text.slice(0, 6));
  async function ask(phone = user.phone) {
    const answer = await requestResetCode(t.shop, phone);
    await t.runJobs();
    return answer;
  }
  const reset = (code: string, phone = user.phone) => resetPasswordByCode(t.shop, { phone, code, password });
  return { ...t, user, withoutEmail, codes, ask, reset };
}

test("a code works once, ends every session, and is recorded as the reset that holds payouts", async () => {
  const t = await open();
  await t.ask();
  const [code] = t.codes();
  expect(JSON.stringify(await t.sql("select id, code_hash from reset_codes"))).not.toContain(`"${code}"`);
  t.clock.now += 10 * minuteMs - 1;
  const answers = await atOnce(3, () => t.reset(`${code.slice(0, 3)} ${code.slice(3)}`));
  expect(tally(answers).ok).toBe(1);
  expect((await t.user.api.get("/user/me")).status).toBe(401);
  succeeded(await signIn(t.shop, { phone: t.user.phone, password }, null));
  expect(await t.sql("select * from last_password_resets")).toEqual([
    { user_id: t.user.id, reset_at: t.clock.now },
  ]);
});

test("a number that was put on the account in the last three days gets no code", async () => {
  const t = await open();
  const { phone } = succeeded(await updateProfile(t.shop, t.user, { phone: "0551110009" }));
  await t.ask(phone);
  expect(t.codes()).toEqual([]);
  t.clock.now += 3 * dayMs;
  await t.ask(phone);
  succeeded(await t.reset(t.codes()[0], phone));
});

test("a code ends after ten minutes", async () => {
  const t = await open();
  await t.ask();
  t.clock.now += 10 * minuteMs;
  expect(await t.reset(t.codes()[0])).toMatchObject({ code: "link_expired" });
});

test.each([
  [4, true],
  [5, false],
  [20, false],
])("after %i wrong tries at once, the right code works: %s", async (count, works) => {
  const t = await open();
  await t.ask();
  const [code] = t.codes();
  await atOnce(count, () => t.reset(otherThan(code)));
  expect((await t.reset(code)).ok).toBe(works);
  expect(await t.sql("select tries from reset_codes")).toEqual([{ tries: 5 }]);
});

test("requests at once send one code, and a number gets three a day", async () => {
  const t = await open();
  for (let round = 0; round < 4; round++) {
    expect(tally(await atOnce(4, () => t.ask()))).toEqual(round < 3 ? { ok: 4 } : { too_many_attempts: 4 });
    t.clock.now += minuteMs;
  }
  expect(t.codes()).toHaveLength(3);
  t.clock.now += dayMs;
  await t.ask();
  expect(t.codes()).toHaveLength(4);
});

test("every number gets the same answers, and only a user without e-mail who is no Admin gets a code", async () => {
  const t = await open();
  const others = [
    await t.person(),
    await t.withoutEmail("Admin"),
    await t.withoutEmail("Admin", { isOrdersOnly: true }),
    await t.withoutEmail("Agent", { status: "Banned" }),
    { phone: "0209999999" },
  ];
  async function answersFor(phone: string) {
    const answers = [];
    for (let round = 0; round < 4; round++) {
      answers.push(await t.api.post("/user/reset-code", { phone }));
      await t.runJobs();
      const code = ["000000", "000001", "000002", "000003"].find((one) => !t.codes().includes(one));
      for (let tries = 0; tries < 2; tries++)
        answers.push(await t.api.post("/user/reset-code/confirm", { phone, code, password }));
      t.clock.now += minuteMs;
    }
    return answers.map(({ status, body }) => ({ status, body }));
  }
  const own = await answersFor(t.user.phone);
  for (const { phone } of others) expect(await answersFor(phone)).toEqual(own);
  expect(t.codes()).toHaveLength(3);
});

test.each(["level = 'Admin'", "email = 'ama@example.com'", "phone = '0209999999'"])(
  "a code is no use after %s",
  async (change) => {
    const t = await open();
    await t.ask();
    await t.sql(`update users set ${change} where id = ?`, t.user.id);
    expect((await t.reset(t.codes()[0])).ok).toBe(false);
  },
);

test("the shop's daily cap holds under a race, shows a stranger nothing, and is reported", async () => {
  const t = await open();
  await t.sql(
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ?)
    insert into reset_codes (id, phone, user_id, created_at) select i, i, ?, ? from n`,
    maxCodesInDay - 1,
    t.user.id,
    t.clock.now,
  );
  const people = await atOnce(3, () => t.withoutEmail());
  expect(tally(await atOnce(3, (at) => t.ask(people[at].phone)))).toEqual({ ok: 3 });
  succeeded(await t.ask());
  expect(t.codes()).toHaveLength(1);
  expect(await t.sql("select cause as kind from concerns")).toEqual([{ kind: "reset_codes_used_up" }]);
});

test("a linked chat gets the first code, and a second goes by SMS too", async () => {
  const t = await open();
  const chat = await t.chatOf(t.user);
  await t.ask();
  const first = chat.last().text.slice(0, 6);
  expect(t.codes()).toEqual([]);
  t.clock.now += minuteMs;
  await t.ask();
  expect(t.codes()).toEqual([chat.last().text.slice(0, 6)]);
  succeeded(await t.reset(first));
  expect((await t.reset(t.codes()[0])).ok).toBe(false);
});
