import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { handOutResetLink, resetLinkOwner } from "#domain/people/accounts";
import { cancelResetLinksWrite } from "#internal/people/accounts/reset-links";
import { openShopWithServices } from "#tests/open-services";
import { openShop } from "#tests/open-shop";
import { succeeded } from "#tests/results";
import { hourMs } from "#values/dates";
import { requestReset } from "./reset-email";

async function askForReset() {
  const opened = await openShopWithServices();
  const user = await opened.person();
  succeeded(await requestReset(opened.shop, user.email));
  return {
    ...opened,
    user,
    emailJobs: () => opened.sql("select status, problem from jobs where lane = 'email'"),
  };
}

test("a reset e-mail whose reply is lost is tried again, and arrives once with a working link", async () => {
  const { shop, user, sandbox, calls, pass, emailJobs } = await askForReset();
  sandbox.email.faults.set("drop", 1);
  await pass(60_000, 2);

  expect(calls.filter(({ url }) => url.endsWith("/emails"))).toHaveLength(2);
  expect(sandbox.email.sent()).toMatchObject([
    { to: user.email, subject: "Reset your Cedi Bundles password" },
  ]);
  const [, token] = /https:\/\/shop\.test\/reset-password\/(\S+)/.exec(sandbox.email.sent()[0].text);
  expect(succeeded(await resetLinkOwner(shop, token)).id).toBe(user.id);
  expect(await emailJobs()).toEqual([]);
});

test("a link that was replaced is not sent", async () => {
  const { shop, admin, user, sandbox, runJobs, emailJobs } = await askForReset();
  succeeded(await handOutResetLink(shop, admin, user.id));
  await runJobs();
  expect([sandbox.email.sent(), await emailJobs()]).toEqual([[], []]);
});

test.each(["down", "refuse"])(
  "a link that expires unsent (%s) is never sent, and an admin sees whose",
  async (fault) => {
    const { user, sandbox, runJobs, pass, emailJobs } = await askForReset();
    sandbox.email.faults.set(fault, 1);
    await runJobs();
    await pass(hourMs);
    expect(sandbox.email.sent()).toEqual([]);
    expect(await emailJobs()).toEqual([{ status: "dead", problem: expect.stringContaining(user.email) }]);
  },
);

test("with no e-mail service the user is sent to support, and nothing is written", async () => {
  const { api, admin, sql } = await openShop();
  expect(await api.post("/user/forget-password", { email: admin.email })).toMatchObject({
    status: 409,
    body: { code: "no_email_service", message: expect.stringContaining("contact support") },
  });
  expect(await sql("select kind from jobs union all select id from password_resets")).toEqual([]);
});

test("using each link and asking again brings five e-mails in an hour, and the last request still arrives", async () => {
  const { shop, user, sandbox, clock, runJobs, pass } = await askForReset();
  for (let count = 0; count < 20; count++) {
    await runJobs(["email"]);
    clock.now += 60_000;
    // As setting a password does.
    await commit(shop.db, [cancelResetLinksWrite(shop, user.id)]);
    succeeded(await requestReset(shop, user.email));
  }
  expect(sandbox.email.sent()).toHaveLength(5);
  await pass(45 * 60_000, 3);
  expect(sandbox.email.sent()).toHaveLength(6);
});
