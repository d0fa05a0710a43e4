import { expect, test } from "vitest";
import { countWaitingWork } from "#domain/office/dashboard";
import { openTransfers, payeePhone } from "#tests/open-payouts";
import { password } from "#tests/open-shop";
import { openStore } from "#tests/open-store";
import { succeeded } from "#tests/results";
import { dayMs } from "#values/dates";

const request = { amount: 30, phone: payeePhone, password };

test("an approved payout reaches the number that was asked for, whatever else is sent later", async () => {
  const { shop, admin, agent, paystack, runJobs, end, expectBalancedBooks } = await openTransfers();
  const asked = await agent.api.post("/earnings/payouts", { ...request, status: "paid" });
  expect(asked).toMatchObject({ status: 200, body: { status: "pending", amount: 30, network: "MTN" } });
  expect(succeeded(await countWaitingWork(shop, admin)).waitingPayouts).toBe(1);

  const path = `/admin/payouts/${asked.body._id}`;
  const approved = await admin.api.put(`${path}/approve`, { amount: 90, phone: "0244000999" });
  expect(approved).toMatchObject({ status: 200, body: { _id: asked.body._id, status: "sending" } });
  for (const decision of ["approve", "decline"])
    expect((await admin.api.put(`${path}/${decision}`)).status).toBe(409);
  await runJobs();
  expect(paystack.lastTransfer()).toMatchObject({
    amount: 3000,
    recipient: { phone: payeePhone, bankCode: "MTN" },
  });
  await end("success");
  expect((await agent.api.get("/earnings/payouts")).body).toMatchObject([{ status: "paid" }]);
  expect((await agent.api.get("/earnings")).body.available).toBe(70);
  expect(succeeded(await countWaitingWork(shop, admin)).waitingPayouts).toBe(0);
  await expectBalancedBooks();
});

test("an agent sees only their own payouts, with no payee's name and nothing of the code", async () => {
  const { admin, agent, person, paystack, asked, runJobs } = await openTransfers();
  paystack.accountNames.set(payeePhone, "KOFI STRANGER");
  paystack.business.asksForCode = true;
  const [approved, cancelled] = [await asked(), await asked()];
  await runJobs();
  await admin.api.put(`/admin/payouts/${approved}/approve`);
  await runJobs();
  const own = [
    await agent.api.post(`/earnings/payouts/${cancelled}/cancel`),
    await agent.api.get("/earnings/payouts"),
  ];
  expect(own[1].body).toMatchObject([{ status: "cancelled" }, { status: "sending" }]);
  expect(JSON.stringify(own)).not.toMatch(/KOFI|TRF_/);
  expect((await (await person("Agent")).api.get("/earnings/payouts")).body).toEqual([]);

  const listed = await admin.api.get("/admin/payouts?status=awaiting_code&search=stranger");
  expect(listed.body).toMatchObject([{ _id: approved, payeeName: "KOFI STRANGER" }]);
  expect((await admin.api.post(`/admin/payouts/${approved}/resend-code`)).status).toBe(200);
  const entered = await admin.api.post(`/admin/payouts/${approved}/code`, {
    code: paystack.lastTransfer().code,
  });
  expect(entered.body.status).toBe("sending");
});

test("an admin is told what argues against a payout, and nothing when nothing does", async () => {
  const { shop, admin, agent, paystack, clock, sql, ask, asked, runJobs } = await openTransfers();
  const warningsOf = async (reference: string) =>
    (await admin.api.get(`/admin/payouts/${reference}`)).body.warnings;
  await openStore(shop, agent);
  await sql("update users set first_name = 'Adwoa', last_name = 'Ɔpɔku' where id = ?", agent.id);
  paystack.accountNames.set(payeePhone, "KOFI STRANGER").set(agent.phone, "OPOKU A.");
  const doubtful = await asked();
  expect((await warningsOf(doubtful))[0]).toContain("no name");
  await runJobs();
  expect(await warningsOf(doubtful)).toEqual([
    "The number belongs to KOFI STRANGER, which is not like Adwoa Ɔpɔku.",
    expect.stringContaining("not the number of"),
    expect.stringContaining("has not been paid to this number"),
    expect.stringContaining("The store is new"),
  ]);

  const [first, second] = [await ask({ phone: agent.phone }), await ask({ phone: agent.phone })].map(
    succeeded,
  );
  await admin.api.put(`/admin/payouts/${first.reference}/approve`, { byHand: true });
  await runJobs();
  await sql("update stores set created_at = ?", clock.now - 14 * dayMs);
  expect(await warningsOf(second.reference)).toEqual([]);
});
