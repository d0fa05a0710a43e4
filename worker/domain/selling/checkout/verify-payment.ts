import { and, eq, inArray } from "drizzle-orm";
import { commit, type Shop } from "#domain/kernel";
import { jobWrites, watcherWrites } from "#domain/kernel/outbox";
import { runCommand } from "#domain/money/wallet";
import { only } from "#values/assert";
import { wordReply } from "#values/replies";
import { ok, type Result, refuse } from "#values/result";
import { applyChange, changePayment, type PaymentChange } from "./change-payment";
import {
  type Charge,
  type PaymentGateway,
  paymentPort,
  type RefundReport,
  type VerifiedCharge,
} from "./gateway";
import { newReports, refundsOf } from "./gateway-reports";
import { type PaymentRecord, readRecord } from "./history";
import { checkRefundsJob } from "./jobs";
import { askAbout, endRehearsal, isRehearsal, recordSeen, recordUnseen, underOtherKey } from "./other-key";
import { describeCharge, type Payment, paymentNamed } from "./payment";
import { type Progress, progressOf } from "./prompts/progress";
import { isRefundUnderWay, remainingAmount } from "./reversal";
import { coversCheckout, settlePaymentCommand } from "./settle-payment";
import { payments } from "./tables";

/**
 * Asks the gateway about a payment and acts on the answer. The return page, the webhook, the sweep and admins
 * all call this, in any order and concurrently. After a refusal nothing may be credited, and it is safe to
 * call again.
 */
export async function verifyPayment(shop: Shop, payment: Payment): Promise<Result<Payment>> {
  const gateway = paymentPort.of(shop);
  const verified = await askAbout(shop, payment);
  if (verified === "unseen") {
    await (isRehearsal(shop, payment) ? endRehearsal : recordUnseen)(shop, payment);
    return underOtherKey;
  }
  if (verified && verified.outcome !== "unknown") await recordSeen(shop, payment);
  if (gateway && verified && "amount" in verified)
    return handleCharge(shop, gateway, payment.reference, verified);
  const progress = verified && progressOf(payment, verified, shop.now());
  if (progress) return ok(await recordProgress(shop, payment, progress));
  await recordProgress(shop, payment, { progress: payment.progress, isUnanswered: true });
  return verified && "reply" in verified
    ? refuse("card_unavailable", `Paystack gave no clear answer. ${wordReply(verified.reply)}`)
    : refuse("card_not_offered", "The shop has no Paystack key.");
}

async function handleCharge(
  shop: Shop,
  gateway: PaymentGateway,
  reference: string,
  verified: VerifiedCharge,
): Promise<Result<Payment>> {
  const known = await readRecord(shop, reference);
  // The gateway also says "reversed" after a partial refund, so only its refunds tell how much is left.
  const mayHaveRefunds =
    verified.outcome !== "paid" || refundsOf(known).some(({ status }) => status !== "failed");
  if (!mayHaveRefunds && coversCheckout(known, verified)) return settle(shop, known.payment, verified);

  const listed = mayHaveRefunds
    ? await gateway.listRefunds({ reference, chargeId: verified.id, since: known.payment.createdAt })
    : undefined;
  const refunds = listed?.outcome === "listed" ? listed.refunds : [];
  const record = await changePayment(shop, reference, (before) => chargeChange(before, verified, refunds));
  if (listed?.outcome === "unknown") {
    // The sweep stops asking about a returned payment, yet the list may show that only a part went back.
    if (record.payment.status === "returned" && known.payment.status !== "returned") {
      await commit(shop.db, jobWrites(shop, checkRefundsJob, [reference]));
    }
    return refuse(
      "card_unavailable",
      `Paystack did not list this payment's refunds. ${wordReply(listed.reply)}`,
    );
  }
  const maySettle = record.payment.progress !== "reversing" && coversCheckout(record, verified);
  return maySettle ? settle(shop, record.payment, verified) : ok(record.payment);
}

const outcomeWords: Record<VerifiedCharge["outcome"], string> = {
  paid: "was paid",
  reversing: "was paid, and that a refund is under way",
  reversed: "was paid, and that some or all of it has gone back",
};

/** The change that records the gateway's answer and refunds. It credits nothing. */
export function chargeChange(
  before: PaymentRecord,
  verified: VerifiedCharge,
  refunds: RefundReport[],
): PaymentChange {
  const { payment, history } = before;
  const entries = newReports(before, refunds);
  const answer = {
    progress: verified.outcome,
    isUnanswered: false,
    chargedAmount: verified.amount,
    chargedCurrency: verified.currency,
    gatewayFee: verified.gatewayFee || payment.gatewayFee,
  };
  const status = statusAfter(applyChange(before, { entries, fields: answer }), verified);
  if (status !== payment.status || answer.progress !== payment.progress || payment.isUnanswered) {
    const detail = `Paystack says that ${describeCharge(verified)} ${outcomeWords[verified.outcome]}.`;
    entries.push({ key: `answer ${history.length}`, detail });
  }
  const closed = status === "open" ? {} : { line: null, nextCheckAt: null };
  return { entries, fields: { ...answer, ...closed, status } };
}

function statusAfter(record: PaymentRecord, charge: Charge): Payment["status"] {
  const { status } = record.payment;
  if (status === "paid" || status === "reversed" || isRefundUnderWay(record)) return status;
  if (remainingAmount(record) === 0) return "returned";
  // Only a refund's amount can show that some of a returned payment is still there.
  if (status === "returned" && refundsOf(record).length === 0) return status;
  return coversCheckout(record, charge) ? "open" : "mismatch";
}

async function settle(
  shop: Shop,
  { reference, userId }: Payment,
  charge: VerifiedCharge,
): Promise<Result<Payment>> {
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

/** Records an answer that reports no charge, or the lack of an answer, while the payment is uncredited. */
async function recordProgress(shop: Shop, payment: Payment, noted: Progress): Promise<Payment> {
  const { db } = shop;
  const { reference } = payment;
  const isSame = noted.progress === payment.progress && noted.isUnanswered === payment.isUnanswered;
  if (isSame && noted.promptStep === undefined) return payment;
  const note = db
    .update(payments)
    .set(noted.isUnanswered ? { isUnanswered: true } : noted)
    .where(and(eq(payments.reference, reference), inArray(payments.status, ["open", "mismatch"])));
  const { after } = await commit(db, [note, ...watcherWrites(shop, [reference])], {
    after: paymentNamed(db, reference),
  });
  return only(after, "the payment");
}
