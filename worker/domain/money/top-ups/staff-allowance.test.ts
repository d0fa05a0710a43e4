import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { incidentWrites } from "#domain/kernel/incidents";
import { getTopUpEvidence } from "#domain/office/top-up-approval";
import { recountBooks } from "#internal/office/books/check-books";
import { openMomo } from "#tests/open-momo";
import { atOnce, succeeded } from "#tests/results";
import { dayMs, dayOf } from "#values/dates";
import { decideTopUp } from "./decide-top-up";
import { listAllTopUps } from "./list-top-ups";
import { listMomoPayments } from "./momo/staff-view";
import { staffApprovalWrite } from "./staff-allowance";

/** A shop with one of the staff, who may approve this many cedis a day. */
async function openWithHelper(dailyApprovalLimit: number) {
  const t = await openMomo();
  const staff = await t.person("Admin", { isOrdersOnly: true });
  const grant = (limit: number | string, mayViewPayments = false) =>
    t.admin.api.put(`/user/${staff.id}/grants`, { mayViewPayments, dailyApprovalLimit: limit });
  await grant(dailyApprovalLimit);
  const ask = async (amount: number, user = t.ama) => succeeded(await t.claim(user, amount)).reference;
  const approve = (reference: string, body = {}, headers = {}) =>
    staff.api.put(`/recharge/${reference}/approve`, body, headers);
  const allowance = async () => (await staff.api.get("/recharge/allowance")).body.allowance;
  return { ...t, staff, grant, ask, approve, allowance };
}

test("approvals made at once, in one wallet and in many, stop at the daily total", async () => {
  const { admin, staff, person, ama, ask, approve, allowance, sql, expectBalancedBooks } =
    await openWithHelper(250);
  const references = [await ask(60, ama), await ask(60, ama), await ask(60, ama)];
  for (let count = 0; count < 5; count++) references.push(await ask(60, await person()));

  const answers = await Promise.all(references.map((reference) => approve(reference)));

  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 403, 403, 403, 403]);
  expect(answers.find(({ status }) => status === 403).body).toEqual({
    code: "over_daily_limit",
    message: expect.stringMatching(/than the GH₵\s10.00 left of your GH₵\s250.00.*An admin can approve it/),
  });
  expect(await sql("select sum(balance_pesewas) as total from users")).toEqual([{ total: 24_000 }]);
  expect(await allowance()).toEqual({ dailyApprovalLimit: 250, approvedToday: 240, leftToday: 10 });
  expect((await admin.api.get(`/user/${staff.id}/approvals`)).body.approvals).toHaveLength(4);
  await expectBalancedBooks();
});

test("a repeat counts once, the amount credited is what counts, and a new day starts afresh", async () => {
  const t = await openWithHelper(100);
  const [first, second] = [await t.ask(60), await t.ask(50, t.kofi)];
  expect((await t.approve(first, { amount: 101 })).body.code).toBe("over_daily_limit");
  t.database.failNext("after", /insert into "staff_approvals"/);
  const answers = await atOnce(3, () => t.approve(first, {}, { "Idempotency-Key": "once" }));
  for (const { body } of answers) {
    expect(body).toMatchObject({ status: "approved", amount: 60 });
    expect(JSON.stringify(body)).not.toMatch(/balance|email/);
  }
  expect((await t.approve(second)).body.code).toBe("over_daily_limit");
  expect(await t.allowance()).toMatchObject({ approvedToday: 60 });

  t.clock.now += dayMs;
  succeeded(await decideTopUp(t.shop, await t.reload(t.staff), second, { status: "approved" }));
  await t.expectBalancedBooks();
  await t.sql("update staff_approvals set amount_pesewas = 1");
  expect((await recountBooks(t.shop)).problems).toEqual(
    expect.arrayContaining([
      expect.stringContaining("counted against"),
      expect.stringContaining("daily total"),
    ]),
  );
});

test("a lowered limit, a ban or a demotion stops a request that was already admitted", async () => {
  const { shop, admin, staff, reload, grant, ask } = await openWithHelper(500);
  const [admitted, reference] = [await reload(staff), await ask(100)];
  const approve = () => decideTopUp(shop, admitted, reference, { status: "approved" });
  await grant(99);
  expect(await approve()).toMatchObject({ code: "over_daily_limit" });
  await grant(500);
  await admin.api.put(`/user/${staff.id}/status`, { status: "Banned" });
  expect(await approve()).toMatchObject({ code: "forbidden" });
  await admin.api.put(`/user/${staff.id}/status`, { status: "Active" });
  await admin.api.put(`/user/${staff.id}/level`, { userLevel: "Agent" });
  expect(await approve()).toMatchObject({ code: "forbidden" });

  expect((await grant(500)).status).toBe(409);
  const again = await admin.api.put(`/user/${staff.id}/level`, { userLevel: "Admin", ordersOnly: true });
  expect(again.body).toMatchObject({ mayViewPayments: false, dailyApprovalLimit: 0 });
});

test("the table itself refuses an approval past the limit, or of the approver's own top-up", async () => {
  const { shop, staff, ama, ask } = await openWithHelper(100);
  const reference = await ask(100);
  const record = (userId: string, amountPesewas: number) =>
    commit(shop.db, [
      staffApprovalWrite(
        shop.db,
        { staffId: staff.id, day: dayOf(shop.now()) },
        { reference, userId, amountPesewas },
      ),
    ]);
  await expect(record(ama.id, 10_001)).rejects.toThrow(/staff_approvals_limit/);
  await expect(record(staff.id, 1)).rejects.toThrow(/staff_approvals_not_own/);
  await record(ama.id, 10_000);
});

test("staff cannot reach their own wallet, overrule a text, or approve what a restore left in doubt", async () => {
  const { shop, staff, kofi, phone, ask, approve, claim, reasons, balanceOf } = await openWithHelper(5000);
  const [own, other] = [await ask(70, staff), await ask(80, kofi)];
  expect((await approve(own)).body.message).toContain("your own top-up");
  expect((await staff.api.put(`/recharge/${own}/decline`, {})).status).toBe(403);
  expect((await staff.api.post("/recharge/decline", { ids: [own, other] })).body).toMatchObject({
    declined: [{ _id: other }],
    skipped: [{ _id: own, code: "forbidden" }],
  });

  const { transactionId } = await phone.receive({ amount: 90 });
  expect(await claim(staff, 90, transactionId)).toMatchObject({ value: { status: "pending" } });
  expect([await reasons(), await balanceOf(staff)]).toEqual([["claimed_by_staff"], 0]);

  const large = await ask(900);
  await phone.receive({ amount: 600, reference: large });
  expect((await approve(large, { force: true })).body.code).toBe("amount_differs");
  await commit(shop.db, incidentWrites(shop, [{ kind: "restored_top_up", subject: large, detail: "" }]));
  expect((await approve(large, { amount: 600 })).body.message).toContain("restored from a backup");
});

test("staff are shown a payment without the account's balance or its transaction id", async () => {
  const { shop, staff, phone, reload, grant, ask, startAt, tell, approve, sql } = await openWithHelper(1000);
  await startAt("MTN", 123);
  const reference = await ask(600);
  const { transactionId } = await phone.receive({ amount: 600, reference });
  await tell("Your PIN was changed.");
  const evidence = (await staff.api.get(`/recharge/${reference}/evidence`)).body;
  expect(evidence.texts).toMatchObject([{ text: expect.stringContaining(`code ${reference}`) }]);

  await grant(0, true);
  const payments = succeeded(await listMomoPayments(shop, await reload(staff), { size: 10, all: true }));
  expect(payments.rows).toMatchObject([{ status: "review" }]);
  expect(JSON.stringify([evidence, payments])).not.toMatch(new RegExp(`723\\.00|72300|${transactionId}`));
  expect((await staff.api.get("/recharge")).body).toMatchObject([{ _id: reference }]);
  expect((await approve(reference)).status).toBe(403);

  await grant(0);
  await grant(0);
  expect((await staff.api.get("/recharge")).body).toEqual([]);
  expect(await sql("select 1 from audit_log where deed like 'allowed them to%'")).toHaveLength(3);
  expect((await grant(-1)).status).toBe(400);
});

test("staff see only the end of the transaction id that a payer gave, so no friend can claim it", async () => {
  const { admin, staff, ama, phone, claim, approve } = await openWithHelper(1000);
  const { transactionId } = await phone.receive({ amount: 90 });
  // The payment stays unclaimed, since the amount is wrong.
  const { reference } = succeeded(await claim(ama, 80, transactionId));
  const find = async (who: typeof staff, search: string) =>
    (await who.api.get(`/recharge?search=${search}`)).body;
  const masked = { transactionId: `…${transactionId.slice(-4)}` };

  expect(await find(staff, transactionId)).toMatchObject([masked]);
  // Searching for a part would spell it out, a digit at a time.
  expect(await find(staff, transactionId.slice(1))).toEqual([]);
  expect(await find(admin, transactionId.slice(1))).toMatchObject([{ transactionId }]);
  expect((await approve(reference, { amount: 90 })).body).toMatchObject(masked);
});

test("the data of a staff page does not carry a payer's transaction id", async () => {
  const { shop, staff, ama, claim, reload } = await openWithHelper(1000);
  const viewer = await reload(staff);
  const topUp = succeeded(await claim(ama, 80, "71234567890"));
  const shown = [
    succeeded(await listAllTopUps(shop, viewer, { size: 10 })),
    succeeded(await getTopUpEvidence(shop, viewer, topUp.reference)),
  ];
  for (const one of shown) expect(JSON.stringify(one)).toContain("…7890");
  expect(JSON.stringify(shown)).not.toContain("71234567890");
});
