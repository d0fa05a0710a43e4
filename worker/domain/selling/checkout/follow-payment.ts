import { badSignature, commit, isOtherMode, type Shop, type WebhookCall } from "#domain/kernel";
import { type JobType, jobWrites } from "#domain/kernel/outbox";
import type { User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { changePayment } from "./change-payment";
import { paymentPort } from "./gateway";
import { newReports } from "./gateway-reports";
import { readRecord } from "./history";
import { checkRefundsJob, confirmPaymentJob } from "./jobs";
import { allowCheck } from "./limits";
import { findPayment, noSuchPayment, type Payment, type ShownPayment, toShown } from "./payment";
import { allowPoll } from "./prompts/poll";
import { isPrompt } from "./prompts/prompt";
import { verifyPayment } from "./verify-payment";

/** The user's own payment, after asking the gateway about it if it is still open. */
export async function checkOwnPayment(
  shop: Shop,
  user: User,
  reference: string,
): Promise<Result<ShownPayment>> {
  const payment = await findPayment(shop, reference);
  return payment?.userId === user.id ? ok(toShown(await refreshWithinLimit(shop, payment))) : noSuchPayment;
}

/** A browser returning from the checkout may not be signed in, so it learns only the payment's status. */
export async function returnFromCheckout(
  shop: Shop,
  viewer: User | null,
  reference: string,
): Promise<Result<Pick<ShownPayment, "reference" | "status" | "openState"> & { isOwn: boolean }>> {
  const payment = await findPayment(shop, reference);
  if (!payment) return noSuchPayment;
  const { status, openState } = toShown(await refreshWithinLimit(shop, payment));
  return ok({ reference: payment.reference, status, openState, isOwn: payment.userId === viewer?.id });
}

/** Stores any refund or dispute that a signed event reports, then verifies the payment with the gateway. */
export async function receivePaymentWebhook(shop: Shop, call: WebhookCall): Promise<Result<object>> {
  const event = paymentPort.of(shop)?.readWebhook(call) ?? badSignature;
  if (!event.ok) return event;
  const payment = event.value && (await findPayment(shop, event.value.reference));
  if (!event.value || !payment) return ok({});
  // An event about play money says nothing of a real payment with the same reference.
  if (isOtherMode(paymentPort.keyOf(shop), payment.keyId)) return ok({});
  const { reference } = payment;
  const { report } = event.value;
  const askLater = (job: JobType<string>): Promise<object> =>
    commit(shop.db, jobWrites(shop, job, [reference]));
  if (report) {
    const noted = await changePayment(shop, reference, (record) => ({
      entries: newReports(record, [report]),
    }));
    if (!(await verifyPayment(shop, noted.payment)).ok) await askLater(checkRefundsJob);
  } else if ((await refreshPayment(shop, payment)).status === "open") await askLater(confirmPaymentJob);
  return ok({});
}

/** Over the payer's rate limit, the stored payment is returned. The webhook and the sweep still settle it. */
export async function refreshWithinLimit(shop: Shop, payment: Payment): Promise<Payment> {
  if (payment.status !== "open") return payment;
  return (await mayCheck(shop, payment)) ? refreshPayment(shop, payment) : payment;
}

/** Counts one check of an open payment against its rate limit, and returns whether it is allowed. */
export function mayCheck(shop: Shop, payment: Payment): Promise<boolean> {
  if (!isPrompt(payment)) return allowCheck(shop, payment.userId);
  // One that has failed can still be paid, and is most likely to be while its time runs.
  return allowPoll(shop, payment, shop.now() < payment.promptExpiresAt);
}

/** Verifies an open payment and returns its current state, whether or not the gateway answered. */
export async function refreshPayment(shop: Shop, payment: Payment): Promise<Payment> {
  if (payment.status !== "open") return payment;
  const verified = await verifyPayment(shop, payment);
  return verified.ok ? verified.value : (await readRecord(shop, payment.reference)).payment;
}
