import { expect, test } from "vitest";
import { setBalanceWarning } from "#domain/fulfilment/delivery";
import { commit } from "#domain/kernel";
import { defineJob, handle, jobWrites, runDueJobs } from "#domain/kernel/outbox";
import { requestReset } from "#domain/messaging/messages";
import { claimTopUp, creditMessage } from "#domain/money/top-ups";
import { applyRemedy } from "#domain/office/inbox";
import { balanceEveryMs } from "#internal/fulfilment/delivery/health/balances";
import { openBot } from "#tests/open-bot";
import { succeeded } from "#tests/results";
import { minuteMs } from "#values/dates";

test("jobs of one kind that die make one alert, which says who settled them", async () => {
  const { shop, admin, person, chatOf, sandbox, pass, sql } = await openBot();
  const [chat, staff] = [await chatOf(admin), await chatOf(await person("Admin", { isOrdersOnly: true }))];
  sandbox.email.faults.set("refuse", 2);
  for (const user of [await person(), await person()]) {
    await requestReset(shop, user.email);
    await pass(1000);
  }
  expect(chat.last().text).toMatch(/2 jobs stopped.*domain is verified/s);

  const subjects = (await sql("select id from jobs where status = 'dead'")).map(({ id }) => String(id));
  succeeded(await applyRemedy(shop, admin, { kind: "job_dead", remedy: "run_again", subjects }));
  await pass(1000);
  expect(chat.messages).toMatchObject([{ text: expect.stringContaining(`Settled by ${admin.username}`) }]);
  expect(staff.messages).toEqual([]);
});

test("a Telegram job that dies calls for no other", async () => {
  const { shop, sql } = await openBot();
  const job = defineJob("test", { lane: "telegram" });
  await commit(shop.db, jobWrites(shop, job, [""]));
  await runDueJobs(shop, [handle(job, async () => ({ end: "dead", problem: "Unauthorized" }))], "telegram");
  expect(await sql("select kind, status from jobs")).toEqual([{ kind: "test", status: "dead" }]);
});

test("a payment that nobody claims makes an alert, which says who credited it", async () => {
  const { shop, admin, person, chatOf, sandbox, pass, sql, expectBalancedBooks } = await openBot();
  const [chat, payer] = [await chatOf(admin), await person()];
  await admin.api.put("/admin/momo-balance", { account: "MTN", balance: 100 });
  for (const [amount, balance] of [
    [60, 160],
    [70, 230],
  ]) {
    await sandbox.momo.forward({
      from: "MobileMoney",
      text: `Payment received for GHS ${amount}.00 from AMA <b> Current Balance: GHS ${balance}.00 . Reference: data. Transaction ID: 90000000${balance}. TRANSACTION FEE: 0.00`,
    });
  }
  await pass(minuteMs);
  succeeded(await claimTopUp(shop, payer, { amount: 60, transactionId: "90000000160" }));
  await pass(3 * minuteMs, 2);
  expect(chat.last().text).toMatch(/70.00 from AMA <b>.*nobody has claimed it/s);

  const [{ id }] = await sql("select id from momo_messages where reason is not null");
  succeeded(await creditMessage(shop, admin, Number(id), payer.phone));
  await pass(1000);
  expect(chat.messages).toMatchObject([{ text: expect.stringContaining(`Credited by ${admin.username}`) }]);
  await expectBalancedBooks();
});

test("an alert and Needs attention follow a supplier's balance down, in the one message", async () => {
  const { shop, admin, sandbox, chatOf, pass, sql } = await openBot();
  const chat = await chatOf(admin);
  await setBalanceWarning(shop, admin, "datamart", "200");
  for (const pesewas of [15_000, 1200]) {
    sandbox.datamart.balancePesewas = pesewas;
    await pass(balanceEveryMs);
    await pass(2000, 2);
  }
  const isCurrent = expect.stringMatching(/is down to GH₵\s12\.00/);
  expect(chat.messages.filter(({ text }) => text.includes("down to"))).toMatchObject([{ text: isCurrent }]);
  expect(await sql("select detail from concerns")).toEqual([{ detail: isCurrent }]);
});
