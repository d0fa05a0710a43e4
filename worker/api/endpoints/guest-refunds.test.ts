import { expect, test } from "vitest";
import { maxOpenProblems } from "#internal/selling/problems/report-problem";
import { openGuestRefunds } from "#tests/open-guest-refunds";
import { atOnce } from "#tests/results";

test("a guest takes the refund once it is offered, and a repeat gets the same answer", async () => {
  const t = await openGuestRefunds();
  const { token, reference, order } = await t.guestOrder();
  const take = () => t.api.post(`/guest/order/${token}/refund`);
  expect(await take()).toMatchObject({ status: 409, body: { code: "wrong_status" } });
  expect(await t.api.post("/guest/order/nothing/refund")).toMatchObject({ status: 404 });

  await t.reject(order);
  const pending = { status: 200, body: { status: "rejected", refund: "pending" } };
  expect(await atOnce(10, take)).toMatchObject(Array(10).fill(pending));
  await t.runJobs();
  expect(await take()).toMatchObject(pending);
  await t.paystack.endRefund(reference, "processed");
  await t.runJobs();
  expect([(await take()).body.refund, t.asks()]).toEqual(["paid", 1]);
  await t.expectBalancedBooks();
});

test("a guest corrects the number, and an admin lists and settles what is owed", async () => {
  const t = await openGuestRefunds();
  const corrected = await t.rejectedOrder({ receiver: "0240000077" });
  const { reference, order } = await t.rejectedOrder();
  expect(
    await t.api.post(`/guest/order/${corrected.token}/correct`, { receiver: "024 000 0088" }),
  ).toMatchObject({
    body: { status: "pending", refund: null, receiver: "0240000088" },
  });
  const list = async (query = "") => (await t.admin.api.get(`/admin/guest-refunds${query}`)).body;
  expect(await list()).toMatchObject([
    { reference, orderReference: order, payerPhone: "0240000099", amount: 5, state: "offered" },
  ]);
  expect(await list("?status=settled")).toMatchObject([{ state: "corrected" }]);

  const byHand = (body: object) => t.admin.api.put(`/admin/guest-refunds/${reference}/by-hand`, body);
  expect(await byHand({})).toMatchObject({ status: 400 });
  expect(await byHand({ note: "MoMo 123", amount: 5 })).toMatchObject({
    body: { state: "paid_by_hand", note: "MoMo 123" },
  });
  expect(await list()).toEqual([]);
  for (const search of ["233240000099", order, reference])
    expect(await list(`?search=${search}`)).toHaveLength(1);
  await t.expectBalancedBooks();
});

test("a guest reports a problem, adds to it, and reads an answer that names nobody and goes to no chat", async () => {
  const t = await openGuestRefunds();
  const { token, order } = await t.guestOrder();
  const path = `/guest/order/${token}/problem`;
  expect(await t.api.get(path)).toMatchObject({ status: 404 });
  expect(await t.api.post(path, { message: " " })).toMatchObject({ status: 400 });
  for (const message of ["No data", "No data", "Still none"]) await t.api.post(path, { message });
  await t.runJobs();
  t.calls.length = 0;
  await t.admin.api.post(`/order/${order}/problem/reply`, { message: "We are asking MTN." });
  await t.runJobs();

  const { body } = await t.api.get(path);
  expect(body.notes).toMatchObject([
    { kind: "reported" },
    { kind: "added" },
    { message: "We are asking MTN." },
  ]);
  expect(JSON.stringify(await t.track(token))).not.toMatch(new RegExp(`${t.admin.id}|${t.admin.username}`));
  expect([t.calls, await t.sql("select kind from jobs where problem != ''")]).toEqual([[], []]);
  const unpaid = await t.checkOut({ receiver: "0240000077" });
  expect(await t.api.post(`/guest/order/${unpaid.token}/problem`, { message: "Help" })).toMatchObject({
    status: 409,
  });
});

test("open problems are limited for each payer, and not for guests together", {
  tags: ["long"],
}, async () => {
  const t = await openGuestRefunds();
  const report = async (payerPhone: string) => {
    const { token } = await t.guestOrder({ payerPhone });
    t.clock.now += 3_600_000;
    return (await t.api.post(`/guest/order/${token}/problem`, { message: "No data" })).status;
  };
  for (let count = 0; count < maxOpenProblems; count++) expect(await report("0240000077")).toBe(200);
  expect([await report("0240000077"), await report("0240000088")]).toEqual([429, 200]);
});
