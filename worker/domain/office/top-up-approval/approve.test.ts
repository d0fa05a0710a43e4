import { expect, test } from "vitest";
import {
  bindMessage,
  confirmMessage,
  creditMessage,
  getMomoOverview,
  unbindMessage,
} from "#domain/money/top-ups";
import { adjustWallet } from "#domain/money/wallet";
import { openMomo } from "#tests/open-momo";
import { atOnce, succeeded, tally } from "#tests/results";
import { dayMs, minuteMs } from "#values/dates";
import { getTopUpEvidence } from "./approval-checks";

test("a request for 6,000 whose text says 600 is approved for 600, and every record says so", async () => {
  const { admin, phone, ama, claim, sandbox, sql, runJobs, reasons, expectBalancedBooks } = await openMomo();
  const { reference } = succeeded(await claim(ama, 6000));
  const { text } = await phone.receive({ amount: 600, reference });
  const path = `/recharge/${reference}`;

  expect((await admin.api.get(`${path}/evidence`)).body).toMatchObject({
    warnings: [expect.stringMatching(/says GH₵\s600.00, but GH₵\s6,000.00/)],
    texts: [{ text }],
    suggestedAmount: 600,
  });
  for (const body of [{}, { amount: 6000 }, { amount: 60 }]) {
    expect(await admin.api.put(`${path}/approve`, body)).toMatchObject({
      status: 409,
      body: { code: "amount_differs" },
    });
  }
  expect((await admin.api.put(`${path}/approve`, { amount: 0 })).status).toBe(400);
  const approve = () => admin.api.put(`${path}/approve`, { amount: 600 }, { "Idempotency-Key": "once" });
  for (const { body } of [await approve(), await approve()]) {
    expect(body).toMatchObject({ amount: 600, askedAmount: 6000, balance: 600 });
  }

  expect(await reasons()).toEqual([]);
  await runJobs();
  expect(JSON.stringify(sandbox.sms.sent())).toContain("of GHS 600.00 was approved");
  expect((await ama.api.get("/user/statement")).body).toMatchObject([{ amount: 600 }]);
  expect(await sql("select deed from audit_log where deed like 'approved%'")).toEqual([
    { deed: expect.stringMatching(/of GH₵\s600.00 \(asked for GH₵\s6,000.00\)/) },
  ]);
  await expectBalancedBooks();
});

test("an admin can overrule the texts, and none of them then credits by itself", async () => {
  const { phone, ama, claim, approve, balanceOf, reasons, expectBalancedBooks } = await openMomo();
  const request = succeeded(await claim(ama, 200));
  const late = phone.compose({ amount: 5 }, "out");
  for (const amount of [120, 80]) await phone.receive({ amount, reference: request.reference });
  expect(await approve(request)).toMatchObject({ code: "amount_differs" });
  succeeded(await approve(request, { force: true }));
  await phone.forward(late);
  expect([await balanceOf(ama), await reasons()]).toEqual([20_000, ["approval_differs", "maybe_approved"]]);
  await expectBalancedBooks();
});

test("an unproven text is never a reason to credit more than was asked", async () => {
  const { shop, admin, ama, claim, forge, approve } = await openMomo();
  const request = succeeded(await claim(ama, 50));
  await forge(5000, 9999, request.reference);
  expect(succeeded(await getTopUpEvidence(shop, admin, request.reference))).toMatchObject({
    suggestedPesewas: 5000,
    warnings: [expect.stringContaining("5,000.00"), expect.stringContaining("unproven")],
  });
  expect(succeeded(await approve(request)).topUp.amountPesewas).toBe(5000);
});

test("the evidence names the user's recent credits and requests of that amount, and rival claims", async () => {
  const { shop, admin, clock, phone, ama, kofi, codeOf, claim } = await openMomo();
  await phone.receive({ amount: 50, reference: await codeOf(ama) });
  clock.now += 4 * dayMs;
  const code = await codeOf(ama);
  await phone.receive({ amount: 50, reference: code });
  await phone.receive({ amount: 51, reference: await codeOf(ama) });
  succeeded(await adjustWallet(shop, admin, { userId: ama.id, amount: 50 }));
  const request = succeeded(await claim(ama, 50, "80000000777"));
  const [other, rival] = [succeeded(await claim(ama, 50)), succeeded(await claim(kofi, 50, "80000000777"))];
  await phone.receive({ amount: 50 });

  const { warnings, texts, obstacle } = succeeded(await getTopUpEvidence(shop, admin, request.reference));
  expect(warnings).toEqual(
    [
      "A text of this amount waits",
      `${kofi.username} has claimed the same transaction ID, as ${rival.reference}`,
      `was already credited GH₵\u00a050.00: top-up ${code}`,
      `has another request for GH₵\u00a050.00: top-up ${other.reference}`,
      "was credited by an admin",
    ].map((words) => expect.stringContaining(words)),
  );
  expect([obstacle, texts]).toMatchObject([
    null,
    [{ note: expect.stringContaining("only the same amount") }],
  ]);
  expect(await getTopUpEvidence(shop, ama, request.reference)).toMatchObject({ code: "forbidden" });
});

test("a claim on a text with another user's code is approved only after a warning", async () => {
  const { shop, admin, phone, ama, kofi, codeOf, claim } = await openMomo();
  const { transactionId } = await phone.receive({ amount: 600, reference: await codeOf(ama) });
  const { reference } = succeeded(await claim(kofi, 600, transactionId));
  expect(succeeded(await getTopUpEvidence(shop, admin, reference)).warnings).toEqual([
    expect.stringContaining(`the code of ${ama.username}`),
  ]);
});

test("a text that was sent before an approval of its amount waits for an admin, whatever its code", async () => {
  const { clock, phone, ama, codeOf, claim, approve, balanceOf, reasons } = await openMomo();
  const request = succeeded(await claim(ama, 50));
  const text = { ...phone.compose({ amount: 50, reference: await codeOf(ama) }), sentAt: clock.now };
  clock.now += minuteMs;
  succeeded(await approve(request));
  await phone.forward(text);
  expect([await balanceOf(ama), await reasons()]).toEqual([5000, ["maybe_approved"]]);
});

/** Kofi's payment of 50, matched by mistake to a top-up of Ama's. */
async function openMismatch() {
  const t = await openMomo();
  const [own, others] = [succeeded(await t.claim(t.kofi, 50)), succeeded(await t.claim(t.ama, 50))];
  await t.approve(own);
  t.clock.now += minuteMs;
  await t.approve(others);
  const text = await t.phone.receive({ amount: 50 });
  const request = succeeded(await t.claim(t.kofi, 50, text.transactionId));
  const [listed] = await t.toReview();
  succeeded(await bindMessage(t.shop, t.admin, listed.id, others.reference));
  const undo = () => unbindMessage(t.shop, t.admin, listed.id, others.reference);
  return { ...t, own, others, text, request, listed, undo };
}

test("'Already approved' offers the payer's own top-up before a newer one of another user", async () => {
  const { listed, own, others } = await openMismatch();
  expect(listed.approvals).toMatchObject([
    { reference: own.reference, isOwn: true },
    { reference: others.reference, isOwn: false },
  ]);
});

test("an undone match moves no money, is audited once, and is never credited by itself", async () => {
  const t = await openMismatch();
  const { shop, admin, phone, ama, kofi, text, listed } = t;
  expect(await t.approve(t.request)).toMatchObject({ code: "already_decided" });
  expect(await unbindMessage(shop, kofi, listed.id, t.others.reference)).toMatchObject({ code: "forbidden" });
  expect(tally(await atOnce(3, t.undo))).toEqual({ ok: 3 });
  // Without these approvals, nothing else would hold the payment back.
  await t.sql("update top_up_outcomes set created_at = 0");

  await phone.forward(text);
  await phone.forward({ ...text, text: `${text.text}. Download the app today!` });
  await t.claim(kofi, 50, text.transactionId);
  await confirmMessage(shop, admin, listed.id);
  await t.sql("update momo_messages set is_due = 1");
  await t.pass(minuteMs);
  expect([await t.balanceOf(ama), await t.balanceOf(kofi), await t.reasons()]).toEqual([
    5000,
    5000,
    ["unbound"],
  ]);
  expect(await t.sql("select actor_id from audit_log where deed like 'undid%'")).toEqual([
    { actor_id: admin.id },
  ]);
  await t.expectBalancedBooks();
});

test("after an undo the real payer is credited once, by approval or from the review list", async () => {
  const t = await openMismatch();
  succeeded(await t.undo());
  await Promise.all([t.approve(t.request), creditMessage(t.shop, t.admin, t.listed.id, t.kofi.phone)]);
  await t.runJobs();
  expect([await t.balanceOf(t.kofi), await t.reasons()]).toEqual([10_000, []]);
  expect(await t.undo()).toMatchObject({ code: "wrong_status" });
  await t.expectBalancedBooks();
});

test("a match by code is not made again once undone, and one by the approval's own id cannot be undone", async () => {
  const { shop, admin, phone, ama, claim, approve, pass, balanceOf, sql, expectBalancedBooks } =
    await openMomo();
  const byId = phone.compose({ amount: 60 });
  const requests = [succeeded(await claim(ama, 60, byId.transactionId)), succeeded(await claim(ama, 50))];
  for (const request of requests) await approve(request);
  await phone.forward(byId);
  await phone.receive({ amount: 50, reference: requests[1].reference });
  const [coded, claimed] = succeeded(await getMomoOverview(shop, admin, { size: 10, all: true })).messages
    .rows;
  expect([coded.mayUnbind, claimed.mayUnbind]).toEqual([true, false]);

  expect(await unbindMessage(shop, admin, claimed.id, requests[0].reference)).toMatchObject({
    code: "wrong_status",
  });
  succeeded(await unbindMessage(shop, admin, coded.id, requests[1].reference));
  await sql("update momo_messages set is_due = 1");
  await pass(minuteMs);
  succeeded(await creditMessage(shop, admin, coded.id, ama.phone));
  expect(await balanceOf(ama)).toBe(16_000);
  await expectBalancedBooks();
});
