import { expect, test, vi } from "vitest";
import { commit } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { setStatus } from "#domain/people/accounts";
import { openTransfers, payeePhone } from "#tests/open-payouts";
import { atOnce, succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { wordReply } from "#values/replies";
import { approvePayout, declinePayout } from "./decide-payout";
import { followPayout } from "./follow-payout";
import { checkPayout, resendPayoutCode, submitPayoutCode } from "./handle-transfer";
import { transferPort } from "./port";
import { sendSettlesMs } from "./send-transfer";
import { sweepPayouts } from "./sweep-payouts";

const incidents = "select cause as kind from concerns where cause like 'payout%'";

test.each(["drop", "garble"] as const)(
  "a transfer that was made, whose reply is lost (%s), is found",
  async (fault) => {
    const { sent, failNextSend, sends, pass, end, payoutOf, available, expectBalancedBooks } =
      await openTransfers();
    failNextSend(fault);
    const reference = await sent();
    expect(await payoutOf(reference)).toMatchObject({ status: "sending", transferCode: null });
    await pass(5000);
    expect(await payoutOf(reference)).toMatchObject({ transferCode: expect.any(String), problem: "" });
    await end("success");
    expect([(await payoutOf(reference)).status, sends().length, await available()]).toEqual([
      "paid",
      1,
      7000,
    ]);
    await expectBalancedBooks();
  },
);

test("a transfer that never arrived is sent again under the same reference", async () => {
  const { sent, failNextSend, sends, pass, end, paystack, payoutOf, expectBalancedBooks } =
    await openTransfers();
  failNextSend("down");
  const reference = await sent();
  expect(paystack.transfers.size).toBe(0);
  await pass(5000);
  await end("success");
  expect(sends()).toEqual([paystack.lastTransfer().reference, paystack.lastTransfer().reference]);
  expect((await payoutOf(reference)).status).toBe("paid");
  await expectBalancedBooks();
});

test("two runners that take one job make one transfer", async () => {
  const { shop, admin, asked, paystack, pass, payoutOf, expectBalancedBooks } = await openTransfers();
  paystack.business.paysAtOnce = true;
  const reference = await asked();
  await approvePayout(shop, admin, reference);
  await atOnce(3, () => followPayout.run(shop, { subject: reference, sealed: null } as never));
  await pass(minuteMs);
  expect([(await payoutOf(reference)).status, paystack.transfers.size]).toEqual(["paid", 1]);
  await expectBalancedBooks();
});

test("a failed transfer returns the money once, however many ask", async () => {
  const { shop, admin, sent, end, paystack, pass, payoutOf, available, expectBalancedBooks } =
    await openTransfers();
  const reference = await sent();
  paystack.faults.set("repeat");
  await Promise.all([end("failed"), atOnce(3, () => checkPayout(shop, admin, reference))]);
  await pass(hourMs, 2);
  expect([(await payoutOf(reference)).status, await available()]).toEqual(["failed", 10_000]);
  await expectBalancedBooks();
});

test.each([false, true])(
  "a reversal after success returns the money once (webhook lost: %s)",
  async (quietly) => {
    const { sent, end, pass, payoutOf, available, expectBalancedBooks } = await openTransfers();
    const reference = await sent();
    await end("success");
    await pass(2 * hourMs, 2);
    expect([(await payoutOf(reference)).status, await available()]).toEqual(["paid", 7000]);
    await end("reversed", { quietly });
    await pass(dayMs, 2);
    expect([(await payoutOf(reference)).status, await available()]).toEqual(["failed", 10_000]);
    await expectBalancedBooks();
  },
);

test("a webhook is never believed, so one that is false, repeated or out of order changes nothing", async () => {
  const { sent, end, paystack, pass, payoutOf, available, expectBalancedBooks } = await openTransfers();
  const reference = await sent();
  async function tell(...events: string[]): Promise<string> {
    for (const event of events) {
      const data = { reference: paystack.lastTransfer().reference, status: event, amount: 3000 };
      expect(await paystack.send(`transfer.${event}`, data)).toBe(200);
    }
    await pass(minuteMs);
    return (await payoutOf(reference)).status;
  }
  expect(await tell("success", "failed")).toBe("sending");
  await end("success", { quietly: true });
  expect(await tell("reversed", "success", "success")).toBe("paid");
  await end("reversed", { quietly: true });
  expect(await tell("reversed", "reversed")).toBe("failed");
  expect(await tell("success")).toBe("failed");
  expect(await available()).toBe(10_000);
  await expectBalancedBooks();
});

test("time alone returns nothing: an unknown transfer becomes an incident, until Paystack answers", async () => {
  const { sent, end, paystack, pass, payoutOf, available, sql } = await openTransfers();
  const reference = await sent();
  paystack.faults.set("down");
  await pass(10 * dayMs, 4);
  expect([(await payoutOf(reference)).status, await available()]).toEqual(["sending", 7000]);
  expect(await sql(incidents)).toEqual([{ kind: "payout_unknown" }]);
  paystack.faults.clear();
  await end("success", { quietly: true });
  await pass(4 * hourMs);
  expect([(await payoutOf(reference)).status, await sql(incidents)]).toEqual(["paid", []]);
});

test("a transfer that Paystack once had is not sent again when it is no longer found", async () => {
  const { sent, sends, paystack, pass, payoutOf } = await openTransfers();
  const reference = await sent();
  paystack.transfers.clear();
  await pass(hourMs, 2);
  expect([(await payoutOf(reference)).status, sends().length]).toEqual(["sending", 1]);
});

test("a transfer of another amount is not taken as payment", async () => {
  const { sent, end, paystack, payoutOf, sql } = await openTransfers();
  const reference = await sent();
  paystack.lastTransfer().amount = 2900;
  await end("success");
  expect(await payoutOf(reference)).toMatchObject({
    status: "sending",
    problem: expect.stringContaining("GHS 29.00"),
  });
  expect(await sql(incidents)).toEqual([{ kind: "payout_mismatch" }]);
});

test.each([
  [{ isStarter: true }, /Starter account.*third party payouts/],
  [{ balance: 3000 }, /balance is too low/],
])("a certain refusal (%o) goes back to the admin, who can pay by hand", async (business, sentence) => {
  const { shop, admin, sent, paystack, payoutOf, available, expectBalancedBooks } = await openTransfers();
  Object.assign(paystack.business, business);
  const reference = await sent();
  const { status, problem } = await payoutOf(reference);
  expect([status, await available()]).toEqual(["pending", 7000]);
  expect(wordReply(problem)).toMatch(sentence);
  expect(succeeded(await approvePayout(shop, admin, reference, { byHand: true })).status).toBe("paid");
  await expectBalancedBooks();
});

test("a bad recipient goes back to the admin at once, and a rate limit only if it lasts", async () => {
  const { shop, sent, pass, payoutOf } = await openTransfers();
  const send = vi.spyOn(transferPort.of(shop), "send");
  send.mockResolvedValue({ outcome: "refused", reason: "bad_recipient", reply: "HTTP 400" });
  expect(await payoutOf(await sent())).toMatchObject({
    status: "pending",
    problem: expect.stringContaining("does not accept this number"),
  });
  send.mockResolvedValue({ outcome: "refused", reason: "unavailable", reply: "HTTP 429" });
  const reference = await sent();
  await pass(sendSettlesMs - minuteMs);
  expect((await payoutOf(reference)).status).toBe("sending");
  await pass(sendSettlesMs);
  expect((await payoutOf(reference)).status).toBe("pending");
});

test("a refused payout can be approved again once the balance is funded", async () => {
  const { shop, admin, sent, sends, paystack, runJobs, payoutOf, expectBalancedBooks } =
    await openTransfers();
  Object.assign(paystack.business, { balance: 0, paysAtOnce: true });
  const reference = await sent();
  paystack.business.balance = 10_000;
  succeeded(await approvePayout(shop, admin, reference));
  await runJobs();
  expect([(await payoutOf(reference)).status, new Set(sends()).size]).toEqual(["paid", 1]);
  // The agent gets the whole amount, and the fee comes from the shop's balance.
  expect([paystack.lastTransfer().amount, paystack.business.balance]).toEqual([3000, 6900]);
  await expectBalancedBooks();
});

test("a refusal after a send with no answer is not certain while that send could still arrive", async () => {
  const { shop, admin, sent, failNextSend, paystack, pass, payoutOf } = await openTransfers();
  paystack.business.isStarter = true;
  failNextSend("down");
  const reference = await sent();
  await pass(sendSettlesMs - minuteMs, 3);
  expect(await declinePayout(shop, admin, reference)).toMatchObject({ code: "already_decided" });
  await pass(sendSettlesMs);
  expect((await payoutOf(reference)).status).toBe("pending");
});

test.each([
  ["pending", "paid", []],
  ["declined", "declined", [{ kind: "payout_mismatch" }]],
])("a transfer turns up for a payout that is %s", async (before, after, opened) => {
  const { shop, admin, sent, end, payoutOf, sql, expectBalancedBooks } = await openTransfers();
  const reference = await sent();
  // As a backup from before the approval would have it.
  await sql("delete from payout_events where number > 1");
  await sql(
    "update payouts set status = 'pending', last_event_number = 1, sent_at = null, transfer_code = null",
  );
  if (before === "declined") succeeded(await declinePayout(shop, admin, reference));
  await end("success");
  expect([(await payoutOf(reference)).status, await sql(incidents)]).toEqual([after, opened]);
  await expectBalancedBooks();
});

test("after a restore nothing is sent or recorded until the stop is lifted", async () => {
  const { shop, admin, asked, paystack, pass, payoutOf } = await openTransfers();
  const stop = (isStopped: boolean) => commit(shop.db, [restoreStop.change(shop.db, { isStopped })]);
  paystack.business.paysAtOnce = true;
  const reference = await asked();
  await approvePayout(shop, admin, reference);
  await stop(true);
  await pass(hourMs, 2);
  expect(paystack.transfers.size).toBe(0);
  expect(await checkPayout(shop, admin, reference)).toMatchObject({ code: "stopped_after_restore" });
  await stop(false);
  await pass(minuteMs);
  expect((await payoutOf(reference)).status).toBe("paid");
});

test("a wrong code changes nothing, a new one can be sent, and the right one lets the money go", async () => {
  const { shop, admin, sent, end, paystack, payoutOf, expectBalancedBooks } = await openTransfers();
  paystack.business.asksForCode = true;
  const reference = await sent();
  const enter = (code: string) => submitPayoutCode(shop, admin, reference, code);
  const first = paystack.lastTransfer().code;
  succeeded(await resendPayoutCode(shop, admin, reference));
  expect(await enter(first)).toMatchObject({ code: "invalid_input", field: "code" });
  expect(await enter("none")).toMatchObject({ code: "invalid_input", field: "code" });
  expect((await payoutOf(reference)).status).toBe("awaiting_code");
  expect(await declinePayout(shop, admin, reference)).toMatchObject({ code: "already_decided" });

  paystack.faults.set("drop", 1);
  expect(succeeded(await enter(paystack.lastTransfer().code.replace(/^.../, " $& "))).status).toBe("sending");
  expect(await enter("123456")).toMatchObject({ code: "wrong_status" });
  await end("success");
  expect((await payoutOf(reference)).status).toBe("paid");
  await expectBalancedBooks();
});

test("a code is not taken for an agent who was since banned, and the abandoned transfer is returned", async () => {
  const { shop, admin, agent, sent, paystack, pass, payoutOf, available, expectBalancedBooks } =
    await openTransfers();
  paystack.business.asksForCode = true;
  const reference = await sent();
  succeeded(await setStatus(shop, admin, agent.id, "Banned"));
  const { code } = paystack.lastTransfer();
  expect(await submitPayoutCode(shop, admin, reference, code)).toMatchObject({ code: "payout_blocked" });
  await pass(29 * minuteMs);
  expect(await available()).toBe(7000);
  await pass(20 * minuteMs);
  expect([(await payoutOf(reference)).status, await available()]).toEqual(["failed", 10_000]);
  await expectBalancedBooks();
});

test("a name that does not resolve is looked up again, three times in all", async () => {
  const { asked, paystack, calls, pass, payoutOf } = await openTransfers();
  paystack.accountNames.set(payeePhone, null);
  await asked();
  await pass(hourMs, 6);
  expect(calls.filter(({ url }) => url.includes("/bank/resolve"))).toHaveLength(3);
  const reference = await asked();
  await pass(1);
  paystack.accountNames.set(payeePhone, "AMA  OWUSU");
  await pass(hourMs);
  expect((await payoutOf(reference)).payeeName).toBe("AMA OWUSU");
});

test("once a paid transfer is no longer watched, the sweep reads next to nothing", async () => {
  const { shop, database, sent, end, pass, payoutOf } = await openTransfers();
  const reference = await sent();
  await end("success");
  await pass(8 * dayMs);
  expect((await payoutOf(reference)).nextCheckAt).toBeNull();
  const { calls, rowsRead, rowsWritten } = await database.measure(() => sweepPayouts(shop));
  expect([calls, rowsWritten]).toEqual([1, 0]);
  expect(rowsRead).toBeLessThan(3);
});
