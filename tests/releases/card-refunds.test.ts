import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/d1";
import { expect, test } from "vitest";
import { createVault } from "#domain/kernel";
import { recountBooks } from "#domain/office/books";
import { signIn } from "#domain/people/accounts";
import { getPaymentDetails, reversePayment } from "#domain/selling/checkout";
import { refundOrder } from "#domain/selling/orders";
import { openShopWithServices } from "#tests/open-services";
import { succeeded } from "#tests/results";
import database from "./0.1.0/database.sql?raw";
import known from "./0.1.0/known.json";
import { loadSql } from "./stored-database";

const db = env.RELEASED_DB;
/** Of the stored shop: GH₵ 5.15 for a bundle, and a top-up of 51.50 that was refunded and booked. */
const [forOrder, reversed] = ["C8QXWW7FFDSFXV", "Z65279B7J56VFS"];
const order = "E7ND7RCATW";

/** The shop of release 0.1.0, with more rows as that release would have written them, and then upgraded. */
async function upgrade(...statements: string[]) {
  const { shop, clock, sandbox, runJobs } = await openShopWithServices();
  await loadSql(db, [database.trim(), ...statements].join("\n"));
  await applyD1Migrations(db, env.MIGRATIONS);
  Object.assign(shop, { db: drizzle(db), vault: createVault(known.dataKey) });
  clock.now = known.now;
  const { user: admin } = succeeded(await signIn(shop, known.admin));
  const { paystack } = sandbox;
  for (const [id, [reference, amount]] of Object.entries({ [forOrder]: 515, [reversed]: 5150 }).entries()) {
    paystack.transactions.set(reference, { id, reference, amount, currency: "GHS", status: "success" });
  }
  return {
    shop,
    admin,
    paystack,
    runJobs,
    file: async (reference: string) => succeeded(await getPaymentDetails(shop, admin, reference)),
    book: (reference: string, amount: number) => reversePayment(shop, admin, { reference, amount }),
  };
}

function told(detail: string): string {
  return `insert into payment_events (payment_reference, key, detail, created_at) values ('${forOrder}', '${detail}', '${detail}', 1);`;
}

function alerted(cause: string): string {
  return `insert into concerns (cause, subject, detail, created_at) values ('${cause}', '${forOrder}', 'Old words.', 1);`;
}

test("a reversal that 0.1.0 booked is not booked again when Paystack lists its refund", async () => {
  const t = await upgrade();
  await t.paystack.refund(reversed);
  expect(await t.file(reversed)).toMatchObject({
    payment: { status: "reversed", reversedPesewas: 5150 },
    refunds: [{ status: "processed" }],
    due: null,
    incidents: [],
  });
  expect(await t.book(reversed, 51.5)).toMatchObject({ code: "already_decided" });
});

test("a refund that 0.1.0 only reported is booked once, and its alert is brought up to date", async () => {
  const t = await upgrade(
    told("Refund of GH₵\u00a02.00: pending."),
    told("Refund of GH₵\u00a02.00: processed."),
    alerted("payment_refunded"),
  );
  expect((await t.file(forOrder)).due.pesewas).toBe(200);
  await t.paystack.refund(forOrder, { amount: 200, quietly: true });
  await t.runJobs(["paystack"]);
  expect((await t.file(forOrder)).incidents[0].detail).toMatch(/Still to book as a reversal: GH₵\s2\.00\./);
  succeeded(await t.book(forOrder, 2));
  expect(await t.book(forOrder, 2)).toMatchObject({ code: "already_decided" });
  expect(await recountBooks(t.shop)).toEqual({ balanced: true, problems: [] });
});

test("a dispute of 0.1.0 keeps its amount and deadline until it is resolved", async () => {
  const open =
    "Dispute of GH₵\u00a01,005.15: answer it in Paystack's dashboard by 06/03/2026 10:30, or it counts as accepted.";
  const t = await upgrade(told(open.replace("'", "''")), alerted("payment_disputed"));
  await t.runJobs(["paystack"]);
  expect((await t.file(forOrder)).incidents).toMatchObject([{ detail: open }]);
  const resolved = { id: 7, transaction: { reference: forOrder }, resolution: "declined" };
  await t.paystack.send("charge.dispute.resolve", resolved);
  expect((await t.file(forOrder)).incidents).toEqual([]);
});

test("refunding the excess of an overpayment of 0.1.0 asks for no reversal", async () => {
  const t = await upgrade(`update payments set charged_amount = 5000 where reference = '${forOrder}';`);
  t.paystack.transactions.get(forOrder).amount = 5000;
  await t.paystack.refund(forOrder, { amount: 4485 });
  expect(await t.file(forOrder)).toMatchObject({ due: null, incidents: [] });
});

test("an undelivered order whose reversal 0.1.0 booked as a loss is not paid again", async () => {
  const t = await upgrade(
    `update payments set status = 'reversed', lost_pesewas = 515 where reference = '${forOrder}';`,
  );
  const balance = async () => (await t.file(forOrder)).payment.balancePesewas;
  const before = await balance();
  succeeded(await refundOrder(t.shop, t.admin, order, { reason: "It never came." }));
  expect(await balance()).toBe(before);
});
