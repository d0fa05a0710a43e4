import { and, eq, inArray } from "drizzle-orm";
import { only } from "#values/assert";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { type Cause, raise } from "../concerns/concern";
import { commit, read, type Write } from "../core/batch";
import { withRetries } from "../core/retry";
import type { Shop } from "../core/shop";
import { runCommand } from "../wallet/command";
import type { Charge } from "./gateway";
import { describeCharge, type Payment, paymentNamed, recordOnce, totalOf } from "./payment";
import { settlePaymentCommand } from "./settle-payment";
import { paymentEvents, payments } from "./tables";

/**
 * Asks the gateway and acts on its answer. The return, the webhook, the sweep and an admin all come
 * here, in any order and at once. A refusal means that nothing was learnt, and it is safe to ask again.
 */
export async function verifyPayment(shop: Shop, payment: Payment): Promise<Result<Payment>> {
  const verdict = await shop.services.paystack?.verify(payment.reference);
  if (!verdict) return refuse("card_not_offered", "The shop has no Paystack key.");
  if (verdict.outcome === "unknown") {
    return refuse("card_unavailable", `Paystack gave no clear answer. ${verdict.reply}`);
  }
  if (verdict.outcome === "reversed") return ok(await noteReversal(shop, payment));
  if (payment.status !== "open") return ok(payment);
  if (verdict.outcome !== "paid") {
    const progress = verdict.outcome;
    return ok(
      progress === payment.progress ? payment : await changeIf(shop, payment, ["open"], { progress }),
    );
  }
  const isEnough = verdict.currency === "GHS" && verdict.amount >= totalOf(payment);
  return isEnough ? settle(shop, payment, verdict) : ok(await noteMismatch(shop, payment, verdict));
}

/** Tells an admin, once for each `detail`, so that a repeat cannot reopen what they have dealt with. */
export function tellAdmin(shop: Shop, reference: string, cause: Cause, detail: string): Promise<void> {
  const { db } = shop;
  const key = shop.vault.fingerprint(detail);
  return withRetries(async () => {
    const isThis = and(eq(paymentEvents.paymentReference, reference), eq(paymentEvents.key, key));
    const { told } = await read(db, { told: db.select().from(paymentEvents).where(isThis) });
    if (told.length > 0) return;
    const concern = raise(shop, [{ cause, subject: reference, detail }]);
    await commit(db, [recordOnce(shop, reference, key, detail), ...concern]);
  });
}

async function settle(shop: Shop, { reference, userId }: Payment, charge: Charge): Promise<Result<Payment>> {
  const done = await runCommand(shop, settlePaymentCommand, {
    userId,
    actorId: null,
    input: { reference, charge },
    content: reference,
    idempotencyKey: `settle ${reference}`,
  });
  if (!done.ok) return done;
  await shop.wakeRunners();
  return ok(only(done.value.payment, "the payment"));
}

// The admin is told first: were the status to change and the shop then die, nobody would ask again.
async function noteMismatch(shop: Shop, payment: Payment, charge: Charge): Promise<Payment> {
  const detail = `${describeCharge(charge)} was paid against a checkout of ${formatCedis(totalOf(payment))}. Nothing was bought or credited.`;
  await tellAdmin(shop, payment.reference, "payment_mismatch", detail);
  const charged = { chargedAmount: charge.amount, chargedCurrency: charge.currency };
  return changeIf(shop, payment, ["open"], { status: "mismatch", ...charged, line: null, nextCheckAt: null });
}

async function noteReversal(shop: Shop, payment: Payment): Promise<Payment> {
  if (payment.status === "reversed") return payment;
  await tellAdmin(
    shop,
    payment.reference,
    "payment_refunded",
    "Paystack has sent this payment back to the payer.",
  );
  // A mismatch that has gone back must no longer be offered for crediting.
  return changeIf(shop, payment, ["open", "mismatch"], { status: "returned", line: null, nextCheckAt: null });
}

async function changeIf(
  { db }: Shop,
  { reference }: Payment,
  statuses: Payment["status"][],
  changes: Partial<Payment>,
): Promise<Payment> {
  const change: Write = db
    .update(payments)
    .set(changes)
    .where(and(eq(payments.reference, reference), inArray(payments.status, statuses)));
  return only((await commit(db, [change], { after: paymentNamed(db, reference) })).after, "the payment");
}
