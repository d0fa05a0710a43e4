import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { listUnknowns, recordFinding } from "#domain/fulfilment/delivery";
import { commit } from "#domain/kernel";
import { declinePayout, settlePayout } from "#domain/money/payouts";
import { applyRemedy } from "#domain/office/inbox";
import { compareWithPaystack, recover, resumeWork } from "#domain/office/recovery";
import {
  checkOutTopUp,
  listPayments,
  paymentPort,
  promptForTopUp,
  promptOwnAgain,
  verifyAgain,
} from "#domain/selling/checkout";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { numbered, openGuests } from "#tests/open-guests";
import { openTransfers } from "#tests/open-payouts";
import { answerWith, openRoute } from "#tests/open-route";
import { succeeded } from "#tests/results";
import { dayMs, hourMs, minuteMs } from "#values/dates";
import { connectServices } from "../../../../server/services";
import { claimOpenWorkWrites, describeOpenWork, openWorkRead } from "./open-work";

const dataMart = (end: string) => ({ DATAMART_API_KEY: `sandbox-datamart-key-${end}` });
const paystack = (end: string) => ({ PAYSTACK_SECRET_KEY: `sk_test_sandbox-${end}` });
const gone = [
  ["another account's key", dataMart("other"), paystack("other")],
  ["no key", { DATAMART_API_KEY: "" }, { PAYSTACK_SECRET_KEY: "" }],
] as const;
const live = { PAYSTACK_SECRET_KEY: "sk_live_sandbox" };

const incidents = (t, like = "%") =>
  t.sql("select cause, detail from concerns where cause like ? order by id", like);
const warning = async (t, service) => describeOpenWork(await openWorkRead(t.shop), service);

function claimForPresentKey({ db, services }, name: string) {
  const service = services.find((one) => one.name === name);
  return commit(db, claimOpenWorkWrites(service, service.keyInUse.id));
}

describe("orders", () => {
  test.each(gone)(
    "with %s, they are neither resent nor passed on, and the old key finishes them",
    async (_, keys) => {
      const t = await openRoute();
      t.supplier.holdsDeliveries = true;
      const accepted = await t.send();
      t.supplier.faults.set("drop", 1);
      const lost = await t.send({ receiver: numbered(1) });
      expect(await warning(t, "datamart")).toMatch(/^2 orders are still open/);
      expect(await warning(t, "hubnet")).toBeNull();

      t.changeKeys(keys);
      await t.pass(3 * hourMs, 3);
      expect([await t.tries(accepted), await t.tries(lost)]).toEqual([
        ["datamart unknown"],
        ["datamart unknown"],
      ]);
      expect(t.purchases()).toHaveLength(2);
      expect(await incidents(t)).toEqual([
        { cause: "supplier_unknowns", detail: expect.stringMatching(/^2 orders.*put the key back/) },
      ]);
      const { page } = succeeded(await listUnknowns(t.shop, t.admin, "datamart", { size: 10 }));
      expect(page.rows.map(({ outlook }) => outlook)).toEqual(["other_key", "other_key"]);

      succeeded(await recordFinding(t.shop, t.admin, `${lost.reference}-1`, "delivered"));
      t.changeKeys();
      await t.pass(hourMs);
      expect(await t.tries(accepted)).toEqual(["datamart accepted"]);
      expect(await incidents(t, "supplier%")).toEqual([]);
      await t.expectBalancedBooks();
    },
  );

  test("one that the old dashboard lacks is bought once from the new account, on an admin's word", async () => {
    const t = await openRoute(["datamart"]);
    answerWith(t, "datamart", "unknown");
    const order = await t.send();
    t.changeKeys(dataMart("other"));
    await t.pass(5 * minuteMs);
    const bought = () => [t.supplier.bought.length, t.supplier.accounts.other.bought.length];
    expect(bought()).toEqual([0, 0]);
    succeeded(await recordFinding(t.shop, t.admin, `${order.reference}-1`, "send_again"));
    await t.pass(hourMs, 2);
    expect([bought(), await incidents(t, "supplier_unknowns")]).toEqual([[0, 1], []]);
    await t.expectBalancedBooks();
  });

  test("a rotated key finds what was bought, and leaves what never arrived to an admin", async () => {
    const t = await openRoute();
    t.supplier.sendsWebhooks = false;
    t.supplier.faults.set("drop", 1);
    const bought = await t.send();
    answerWith(t, "datamart", "unknown");
    const unsent = await t.send({ receiver: numbered(1) });
    t.changeKeys(dataMart("rotated"));
    await t.pass(minuteMs);
    expect([await t.tries(bought), await t.tries(unsent)]).toEqual([
      ["datamart delivered"],
      ["datamart unknown"],
    ]);
    t.changeKeys();
    await t.pass(minuteMs);
    expect(await t.tries(unsent)).toEqual(["datamart accepted"]);
  });

  test("one of an earlier release is claimed before the change, and not sent to the new account", async () => {
    const t = await openRoute();
    answerWith(t, "datamart", "unknown");
    const order = await t.send();
    await t.sql("update attempts set account = null");
    await claimForPresentKey(t.shop, "datamart");
    t.changeKeys(dataMart("other"));
    await t.pass(minuteMs);
    expect(await t.tries(order)).toEqual(["datamart unknown"]);
  });

  test("the short hash that an earlier release stored still names its key", async () => {
    const t = await openRoute();
    answerWith(t, "datamart", "unknown");
    const order = await t.send();
    const former = createHash("sha256").update("account:sandbox-datamart-key").digest("hex").slice(0, 8);
    await t.sql("update attempts set account = ?", former);
    await t.pass(minuteMs);
    expect(await t.tries(order)).toEqual(["datamart accepted"]);
  });

  test.each([
    ["DataMart", dataMart("other")],
    ["Hubnet", { HUBNET_API_KEY: "sandbox-hubnet-key-other" }],
  ])(
    "after a restore, the silence of another account at %s is not shown as an answer",
    async (name, keys) => {
      const t = await openRoute();
      answerWith(t, "datamart", "size_not_sold");
      await t.send();
      await t.pass(minuteMs);
      await t.buy(await t.person("Agent", { cedis: 10 }));
      await recover({ ...t.shop, services: connectServices({}) });
      t.changeKeys(keys);
      succeeded(await resumeWork(t.shop, t.admin));
      await t.pass(hourMs, 2);
      const { detail } = (await incidents(t, "restored_order")).at(-1);
      expect(detail.match(/another key at \w+/g)).toEqual([`another key at ${name}`]);
    },
  );
});

describe("payouts", () => {
  test.each(gone)("with %s, a transfer whose reply was lost is not sent again", async (_, __, keys) => {
    const t = await openTransfers();
    t.failNextSend("drop");
    const reference = await t.sent();
    expect(await warning(t, "paystack")).toMatch(/^1 payout is still open/);
    t.changeKeys(keys);
    await t.pass(5000);
    const settle = () =>
      settlePayout(t.shop, t.admin, reference, { outcome: "paid", evidence: "The dashboard" });
    expect(await settle()).toMatchObject({ message: expect.stringContaining("ten minutes") });
    await t.pass(2 * hourMs, 2);
    expect(t.sends()).toHaveLength(1);
    expect(await declinePayout(t.shop, t.admin, reference)).toMatchObject({ code: "already_decided" });
    expect(await incidents(t, "payout%")).toMatchObject([{ cause: "payout_unseen" }]);
    expect(succeeded(await settle()).status).toBe("paid");
    expect([await incidents(t, "payout%"), await t.available()]).toEqual([[], 7000]);
    await t.expectBalancedBooks();
  });

  test("a rotated key settles a transfer that was made", async () => {
    const t = await openTransfers();
    t.failNextSend("drop");
    const reference = await t.sent();
    t.changeKeys(paystack("rotated"));
    await t.pass(5000);
    await t.end("success");
    expect([(await t.payoutOf(reference)).status, t.sends().length]).toEqual(["paid", 1]);
  });

  test("after a restore, another account's silence does not put a transfer back among the unsent", async () => {
    const t = await openTransfers();
    t.failNextSend("drop");
    const reference = await t.sent();
    await t.sql("update payments set key_id = null");
    await recover(t.shop);
    t.changeKeys(paystack("other"));
    expect(succeeded(await compareWithPaystack(t.shop, t.admin)).problem).toContain("cannot see 1 payout");
    expect([(await t.payoutOf(reference)).status, t.sends().length]).toEqual(["sending", 1]);
    await t.expectBalancedBooks();
  });

  test("one of an earlier release is claimed before the change, and the old key sends it again", async () => {
    const t = await openTransfers();
    t.failNextSend("down");
    const reference = await t.sent();
    await t.sql("update payouts set key_id = null");
    await claimForPresentKey(t.shop, "paystack");
    t.changeKeys(live);
    await t.pass(5000);
    expect([t.sends().length, (await t.payoutOf(reference)).problem]).toEqual([
      1,
      expect.stringContaining("test key"),
    ]);
    t.changeKeys();
    await t.pass(minuteMs);
    expect([t.paystack.transfers.size, await incidents(t, "payout%")]).toEqual([1, []]);
  });
});

describe("payments", () => {
  test.each(gone)(
    "with %s, open checkouts are one incident, and the old key settles them days later",
    async (_, __, keys) => {
      const t = await openGuests();
      const payer = await t.person();
      const { reference } = succeeded(await checkOutTopUp(t.shop, payer, { amount: 50 }));
      for (const place of [1, 2]) await t.checkOut({ receiver: numbered(place) });
      expect(await warning(t, "paystack")).toMatch(/^3 checkouts are/);
      t.changeKeys(keys);
      await t.paystack.pay(reference);
      await t.pass(minuteMs);
      expect(await incidents(t)).toEqual([{ cause: "payments_unseen", detail: "3 checkouts" }]);
      expect(
        succeeded(await listPayments(t.shop, t.admin, { status: "unseen", size: 10 })).rows,
      ).toHaveLength(3);

      await t.pass(4 * dayMs);
      t.changeKeys(paystack("rotated"));
      await t.pass(minuteMs);
      expect([await t.balanceOf(payer), await incidents(t, "payment%")]).toEqual([5000, []]);
      await t.expectBalancedBooks();
    },
  );

  test("an unseen prompt is not followed by another, and a dismissal holds", async () => {
    const t = await openGuests();
    const payer = await t.person();
    t.paystack.faults.set("drop", 1);
    const { reference } = succeeded(
      await promptForTopUp(t.shop, payer, { amount: 50, payerPhone: numbered(1) }),
    ).payment;
    t.changeKeys(paystack("other"));
    await t.pass(4 * minuteMs);
    expect(await promptOwnAgain(t.shop, payer, reference, {})).toMatchObject({
      message: expect.stringContaining("cannot check your last prompt"),
    });
    expect(await t.sql("select prompt_step from payments")).toEqual([{ prompt_step: "sending" }]);
    succeeded(
      await applyRemedy(t.shop, t.admin, {
        kind: "payments_unseen",
        remedy: "dismiss",
        subjects: ["Paystack"],
      }),
    );
    await t.pass(hourMs);
    expect(await incidents(t)).toEqual([]);
  });

  test.each([
    ["test", {}, live, []],
    ["live", live, {}, [{ cause: "payments_unseen", detail: "1 checkout" }]],
  ])("one started under a %s key is not credited in the other mode", async (_, before, after, told) => {
    const t = await openGuests();
    const payer = await t.person();
    t.changeKeys(before);
    const { reference } = succeeded(await checkOutTopUp(t.shop, payer, { amount: 50 }));
    t.changeKeys(after);
    // Anyone with the account's public key can start a charge under a reference of their choice.
    const request = {
      reference,
      email: "a@example.com",
      amountPesewas: 9000,
      returnUrl: t.shop.url,
      description: "",
    };
    await paymentPort.of(t.shop).start(request);
    await (after === live ? t.paystack.accounts.live : t.paystack).pay(reference);
    expect(await verifyAgain(t.shop, t.admin, reference)).toMatchObject({ ok: false });
    expect([await t.balanceOf(payer), await incidents(t)]).toEqual([0, told]);
  });

  test("after a restore, another account's empty lists do not pass for agreement", async () => {
    const t = await openGuests();
    await t.guestOrder();
    await recover(t.shop);
    t.changeKeys(paystack("other"));
    expect(succeeded(await compareWithPaystack(t.shop, t.admin)).problem).toContain("another Paystack key");
    t.changeKeys(paystack("rotated"));
    expect(succeeded(await compareWithPaystack(t.shop, t.admin)).problem).toBe("");
  });
});

describe("guests' refunds", () => {
  test.each(gone)(
    "with %s, one that Paystack had can be recorded as failed and paid by hand",
    async (_, __, keys) => {
      const t = await openGuestRefunds();
      const { reference } = await t.rejectedOrder();
      succeeded(await t.act(reference, "send"));
      await t.runJobs();
      expect(await t.sql("select state, key_id from guest_refunds")).toEqual([
        { state: "pending", key_id: paymentPort.keyOf(t.shop).id },
      ]);
      expect(await warning(t, "paystack")).toMatch(/^1 guest refund is/);
      t.changeKeys(keys);
      await t.pass(minuteMs);
      expect(await incidents(t, "guest%")).toMatchObject([
        { detail: expect.stringContaining("may have been paid") },
      ]);
      expect(await t.act(reference, "by_hand")).toMatchObject({ ok: false });
      succeeded(await t.act(reference, "found_none"));
      succeeded(await t.act(reference, "by_hand"));
      expect([t.asks(), await t.owed(), await incidents(t, "guest%")]).toEqual([1, 0, []]);
      await t.expectBalancedBooks();
    },
  );

  test("one that is due is not asked of another account, and goes once a key sees its payment", async () => {
    const t = await openGuestRefunds();
    const { reference } = await t.rejectedOrder();
    t.changeKeys(paystack("other"));
    succeeded(await t.act(reference, "send"));
    await t.runJobs();
    expect([t.asks(), await incidents(t, "guest%")]).toMatchObject([
      0,
      [{ detail: expect.stringContaining("cannot send") }],
    ]);
    t.changeKeys(paystack("rotated"));
    await t.pass(minuteMs);
    expect([t.asks(), await t.stateOf(reference), await incidents(t, "guest%")]).toEqual([1, "pending", []]);
  });

  test("one that is due and was paid by hand is not sent when the old key returns", async () => {
    const t = await openGuestRefunds();
    const { reference } = await t.rejectedOrder();
    t.changeKeys(paystack("other"));
    succeeded(await t.act(reference, "send"));
    await t.runJobs();
    succeeded(await t.act(reference, "by_hand"));
    t.changeKeys();
    await t.pass(hourMs);
    expect([t.asks(), await t.stateOf(reference), await t.owed()]).toEqual([0, "paid_by_hand", 0]);
    await t.expectBalancedBooks();
  });
});
