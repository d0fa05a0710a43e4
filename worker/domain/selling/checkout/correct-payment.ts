import type { Shop } from "#domain/kernel";
import { type CommandRequest, runCommand } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { parseCedis } from "#values/money";
import { mapOk, ok, type Result } from "#values/result";
import { creditMismatchCommand } from "./credit-mismatch";
import { findPayment, noSuchPayment, type Payment, type ShownPayment, toShown } from "./payment";
import { reversePaymentCommand } from "./reverse-payment";
import { verifyPayment } from "./verify-payment";

export interface Correction {
  reference: string;
  /** In cedis. */
  amount: string | number;
  idempotencyKey?: string | undefined;
}

/**
 * Books the oldest unbooked refund as a reversal, and `amount` must equal it. If Paystack has listed no
 * refund and none is due, `amount` is instead the total that its dashboard shows as sent back.
 * With `allowDebt`, what the wallet cannot cover is the payer's debt and not the shop's loss.
 */
export async function reversePayment(
  shop: Shop,
  admin: User,
  { allowDebt, ...correction }: Correction & { allowDebt?: boolean },
): Promise<Result<ShownPayment>> {
  const found = await prepare(shop, admin, correction);
  if (!found.ok) return found;
  const { request } = found.value;
  const input = { ...request.input, ...(allowDebt && { allowDebt }) };
  return mapOk(await runCommand(shop, reversePaymentCommand, { ...request, input }), shownAfter);
}

/** Credits what actually arrived for a mismatched payment, once Paystack confirms that it still has it. */
export async function creditMismatch(
  shop: Shop,
  admin: User,
  correction: Correction,
): Promise<Result<ShownPayment>> {
  const found = await prepare(shop, admin, correction);
  if (!found.ok) return found;
  const { payment, request } = found.value;
  // Skipped for a repeat, which is answered from its idempotency key even when Paystack is down.
  if (payment.creditedPesewas === 0) {
    const verified = await verifyPayment(shop, payment);
    if (!verified.ok) return { ...verified, message: `Nothing was credited. ${verified.message}` };
  }
  return mapOk(await runCommand(shop, creditMismatchCommand, request), shownAfter);
}

async function prepare(
  shop: Shop,
  admin: User,
  { reference, amount, idempotencyKey }: Correction,
): Promise<
  Result<{ payment: Payment; request: CommandRequest<{ reference: string; amountPesewas: number }> }>
> {
  if (!isAdmin(admin)) return adminsOnly;
  const pesewas = parseCedis(amount);
  if (!pesewas.ok) return pesewas;
  const payment = await findPayment(shop, reference);
  if (!payment) return noSuchPayment;
  const input = { reference: payment.reference, amountPesewas: pesewas.value };
  return ok({ payment, request: { userId: payment.userId, actorId: admin.id, input, idempotencyKey } });
}

function shownAfter(after: { payment: Payment[] }): ShownPayment {
  return toShown(only(after.payment, "the payment"));
}
