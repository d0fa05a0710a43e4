import { expect, test, vi } from "vitest";
import { commit } from "#domain/kernel";
import { restoreStop } from "#domain/money/wallet";
import { openTransfers } from "#tests/open-payouts";
import { atOnce, succeeded } from "#tests/results";
import { dayMs, hourMs } from "#values/dates";
import type { TransferOutcome } from "#values/payouts";
import { checkPayout } from "./handle-transfer";
import { transferPort } from "./port";
import { sendSettlesMs } from "./send-transfer";
import { settlePayout } from "./settle-payout";

const evidence = "Support ticket 4711";

/** A payout whose transfer is pending at Paystack. */
async function openSent() {
  const t = await openTransfers();
  const reference = await t.sent();
  return {
    ...t,
    reference,
    settle: (outcome: TransferOutcome, admin = t.admin) =>
      settlePayout(t.shop, admin, reference, { outcome, evidence }),
    incidents: () => t.sql("select cause as kind from concerns where cause like 'payout%'"),
  };
}

test("a transfer that cannot be asked about is returned once on an admin's word, and not before a day", async () => {
  const { settle, pass, available, incidents, sql, expectBalancedBooks } = await openSent();
  const disconnected = vi.spyOn(transferPort, "of").mockReturnValue(undefined);
  try {
    await pass(dayMs - hourMs, 2);
    expect(await settle("failed")).toMatchObject({ code: "wrong_status" });
    expect(await incidents()).toEqual([{ kind: "payout_unknown" }]);
    await pass(hourMs);
    for (const settled of await atOnce(3, () => settle("failed"))) succeeded(settled);
    expect(await settle("paid")).toMatchObject({ code: "wrong_status" });
  } finally {
    disconnected.mockRestore();
  }
  expect([await available(), await incidents()]).toEqual([10_000, []]);
  expect(await sql("select 1 from payout_events where detail like ?", `%${evidence}`)).toHaveLength(1);
  await expectBalancedBooks();
});

test("a transfer that Paystack still has can be called paid but not failed, and a later failure returns it", async () => {
  const { settle, pass, end, available, expectBalancedBooks } = await openSent();
  await pass(dayMs);
  expect(await settle("failed")).toMatchObject({
    message: expect.stringContaining("does not call it failed"),
  });
  expect([succeeded(await settle("paid")).status, await available()]).toEqual(["paid", 7000]);
  await expectBalancedBooks();
  await end("failed");
  expect(await available()).toBe(10_000);
  await expectBalancedBooks();
});

test("what Paystack can say comes before an admin's word", async () => {
  const { reference, settle, pass, end, payoutOf, available } = await openSent();
  await pass(dayMs);
  await end("success", { quietly: true });
  expect(await settle("failed")).toMatchObject({ code: "wrong_status" });
  expect([(await payoutOf(reference)).status, await available()]).toEqual(["paid", 7000]);
});

test("a transfer that was returned on an admin's word, and was paid after all, is reported", async () => {
  const { shop, admin, reference, paystack, settle, pass, end, incidents } = await openSent();
  await end("success", { quietly: true });
  paystack.faults.set("down");
  await pass(dayMs);
  succeeded(await settle("failed"));
  paystack.faults.clear();
  await pass(hourMs);
  expect(await incidents()).toEqual([{ kind: "payout_mismatch" }]);
  expect(succeeded(await checkPayout(shop, admin, reference)).status).toBe("failed");
});

test("a transfer that was just sent again is not returned while it could still arrive", async () => {
  const { shop, admin, clock, sent, pass, available } = await openTransfers();
  vi.spyOn(transferPort.of(shop), "send").mockResolvedValue({ outcome: "unknown", reply: "HTTP 502" });
  const reference = await sent();
  await pass(dayMs);
  const settle = () => settlePayout(shop, admin, reference, { outcome: "failed", evidence });
  expect(await settle()).toMatchObject({ message: expect.stringContaining("may yet arrive") });
  clock.now += sendSettlesMs;
  succeeded(await settle());
  expect(await available()).toBe(10_000);
});

test("only another full admin settles a payout, with evidence, and not after a restore", async () => {
  const { shop, admin, agent, person, reference, settle, pass } = await openSent();
  await pass(dayMs);
  for (const refused of [
    await person("Admin", { isOrdersOnly: true }),
    { ...agent, level: "Admin" as const },
  ])
    expect(await settle("paid", refused)).toMatchObject({ code: "forbidden" });
  expect(await settlePayout(shop, admin, reference, { outcome: "paid", evidence: " " })).toMatchObject({
    field: "evidence",
  });
  await commit(shop.db, [restoreStop.change(shop.db, { isStopped: true })]);
  expect(await settle("paid")).toMatchObject({ code: "stopped_after_restore" });
});
