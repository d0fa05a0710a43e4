import { ok, type Result } from "#values/result";
import type { User } from "../accounts/user";
import { commit } from "../core/batch";
import type { Shop } from "../core/shop";
import { badSignature, type WebhookCall } from "../core/webhook";
import { enqueue } from "../outbox/job";
import { takeCheck } from "./limits";
import { findPayment, noSuchPayment, type Payment, type ShownPayment, toShown } from "./payment";
import { tellAdmin, verifyPayment } from "./verify-payment";

export async function getOwnPayment(
  shop: Shop,
  user: User,
  reference: string,
): Promise<Result<ShownPayment>> {
  const payment = await findPayment(shop, reference);
  return payment?.userId === user.id ? ok(toShown(payment)) : noSuchPayment;
}

/** As `getOwnPayment`, after asking the gateway about a payment that is still open. */
export async function checkOwnPayment(
  shop: Shop,
  user: User,
  reference: string,
): Promise<Result<ShownPayment>> {
  const payment = await findPayment(shop, reference);
  return payment?.userId === user.id ? ok(toShown(await refreshWithinLimit(shop, payment))) : noSuchPayment;
}

/** A browser is back from the checkout. It may not be signed in, so it learns only the status. */
export async function returnFromCheckout(
  shop: Shop,
  viewer: User | null,
  reference: string,
): Promise<Result<Pick<Payment, "reference" | "status"> & { isOwn: boolean }>> {
  const payment = await findPayment(shop, reference);
  if (!payment) return noSuchPayment;
  const { status } = await refreshWithinLimit(shop, payment);
  return ok({ reference: payment.reference, status, isOwn: payment.userId === viewer?.id });
}

/** Even a signed event is only a reason to ask: the amount comes from the gateway's own answer. */
export async function receivePaymentWebhook(shop: Shop, call: WebhookCall): Promise<Result<object>> {
  const event = shop.services.paystack?.readWebhook(call) ?? badSignature;
  if (!event.ok) return event;
  const payment = event.value && (await findPayment(shop, event.value.reference));
  if (!event.value || !payment) return ok({});
  const { kind, detail } = event.value;
  if (kind !== "paid") {
    await tellAdmin(
      shop,
      payment.reference,
      kind === "refund" ? "payment_refunded" : "payment_disputed",
      detail,
    );
    // Paystack's dashboard is where a mismatch is sent back, and then it must not be credited as well.
    if (payment.status === "mismatch") await verifyPayment(shop, payment);
  } else if ((await refresh(shop, payment)).status === "open") {
    await commit(
      shop.db,
      enqueue(shop, [{ lane: "paystack", kind: "confirm_payment", subject: payment.reference }]),
    );
  }
  return ok({});
}

/** Past the payer's limit it is shown as stored. The webhook and the sweep still settle it. */
async function refreshWithinLimit(shop: Shop, payment: Payment): Promise<Payment> {
  const mayAsk = payment.status === "open" && (await takeCheck(shop, payment.userId));
  return mayAsk ? refresh(shop, payment) : payment;
}

/** The payment as it stands once the gateway has been asked, whether or not it answered. */
export async function refresh(shop: Shop, payment: Payment): Promise<Payment> {
  if (payment.status !== "open") return payment;
  const verified = await verifyPayment(shop, payment);
  return verified.ok ? verified.value : payment;
}
