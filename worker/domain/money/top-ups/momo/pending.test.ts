import { expect, test } from "vitest";
import { localWallets } from "#domain/money/wallet";
import { openMomo } from "#tests/open-momo";
import { openShop } from "#tests/open-shop";
import { atOnce, succeeded, tally } from "#tests/results";
import { claimTopUp } from "./claim";
import { declineTopUps, previewDecline } from "./decline";

/** Pending requests for 50, past the cap as release 0.1.0 allowed. */
const storePending = `with recursive n(i) as (select 1 union all select i + 1 from n where i < ?)
  insert into top_ups (reference, user_id, amount_pesewas, status, created_at) select 'T' || i, ?, 5000, 'pending', ? from n`;

test("of forty requests at once ten are stored, and the rest get 429 until one is decided", async () => {
  const { admin, person } = await openShop({ objects: true });
  const { api } = await person();
  const answers = await atOnce(40, () => api.post("/recharge", { amount: 50 }));
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(30);
  expect(refused[0].body).toMatchObject({
    code: "too_many_pending",
    message: expect.stringContaining("10 top-ups"),
  });
  const { body: stored } = await api.get("/recharge");
  expect(stored).toHaveLength(10);
  expect((await api.post("/recharge", { amount: 50, rechargeId: stored[0]._id })).body._id).toBe(
    stored[0]._id,
  );
  await admin.api.put(`/recharge/${stored[0]._id}/decline`);
  expect((await api.post("/recharge", { amount: 50 })).body.status).toBe("pending");
});

test("the cap holds across instances of the wallet", async () => {
  const { shop, clock, person, sql } = await openShop();
  const user = await person();
  await sql(storePending, 9, user.id, clock.now);
  const results = await atOnce(3, () =>
    claimTopUp({ ...shop, wallets: localWallets(() => shop) }, user, { amount: 50 }),
  );
  expect(tally(results)).toEqual({ ok: 1, too_many_pending: 2 });
});

test("money that arrived is credited to a user who is over the cap, and an id that matches none is refused", async () => {
  const { clock, phone, ama, codeOf, claim, approve, sql, balanceOf, expectBalancedBooks } = await openMomo();
  await sql(storePending, 30, ama.id, clock.now);
  await phone.receive({ amount: 61, reference: await codeOf(ama) });
  succeeded(await claim(ama, 62, (await phone.receive({ amount: 62 })).transactionId));
  succeeded(await approve({ reference: "T1" }));
  expect(await claim(ama, 63, "80000000999")).toMatchObject({ code: "too_many_pending" });
  expect(succeeded(await claim(ama, 50, "80000000998")).reference).toBe("T30");
  expect(await balanceOf(ama)).toBe(17_300);
  await expectBalancedBooks();
});

test("a bulk decline does what its preview said, reports what it skipped, and sends each user one SMS", async () => {
  const { shop, admin, clock, phone, ama, kofi, claim, approve, sql, sandbox, runJobs, expectBalancedBooks } =
    await openMomo();
  const [paid, approved, other] = await atOnce(3, async (place) =>
    succeeded(await claim(place < 2 ? ama : kofi, 600 + place)),
  );
  await phone.receive({ amount: 600, reference: paid.reference });
  await approve(approved);
  await sql(storePending, 300, ama.id, clock.now);

  const preview = succeeded(await previewDecline(shop, admin, { userId: ama.id }));
  expect([preview.references.length, preview.skipped]).toMatchObject([300, [{ reference: paid.reference }]]);
  const ids = [...preview.references, ...[paid, approved, other].map(({ reference }) => reference), "NONE"];
  const decline = () =>
    admin.api.post("/recharge/decline", { ids, reason: "No payment" }, { "Idempotency-Key": "k" });
  for (const { body } of await atOnce(2, decline)) {
    expect(body.declined).toHaveLength(301);
    expect(body.skipped).toMatchObject([
      { _id: paid.reference, message: expect.stringContaining("payment text") },
      { _id: "NONE", code: "not_found" },
      { _id: approved.reference, code: "already_decided" },
    ]);
  }
  await runJobs();
  const declines = sandbox.sms
    .sent()
    .map((one) => JSON.stringify(one))
    .filter((one) => one.includes("declined"));
  expect(declines).toHaveLength(2);
  expect(declines.join()).toContain("and 299 more were declined. Reason: No payment");
  expect(await sql("select reference from top_ups where status = 'pending'")).toEqual([
    { reference: paid.reference },
  ]);
  expect(await declineTopUps(shop, ama, { references: ids })).toMatchObject({ code: "forbidden" });
  expect(await declineTopUps(shop, admin, { references: [] })).toMatchObject({ code: "invalid_input" });
  await expectBalancedBooks();
});
