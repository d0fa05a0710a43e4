import { auditWrite, eventWrites } from "#domain/kernel";
import { type Change, defineCommand } from "#domain/money/wallet";
import { isGuests } from "#values/guests";
import { formatCedis } from "#values/money";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { paymentWrites } from "./change-payment";
import { paymentCredited } from "./events";
import { type PaymentRecord, recordReads, toRecord } from "./history";
import { paymentNamed } from "./payment";
import { isRefundUnderWay, remainingAmount } from "./reversal";

type Receipt = { reference: string };

/** Credits what an admin says arrived, with no fee and no order. */
export const creditMismatchCommand = defineCommand({
  kind: "credit_mismatch",
  reads: (db, { reference }: Receipt & { amountPesewas: number }) => recordReads(db, reference),
  decide(shop, { owner, actorId, input: { reference, amountPesewas } }, facts): Result<Change<Receipt>> {
    const record = toRecord(facts);
    const refusal = refuseCredit(record);
    if (refusal) return refusal;
    const { payment } = record;
    const { chargedAmount, chargedCurrency } = payment;
    const remaining = remainingAmount(record);
    const isInCedis = chargedCurrency === "GHS";
    if (isInCedis && amountPesewas > remaining) {
      const how = remaining === chargedAmount ? "arrived" : "is left after Paystack's refunds";
      return invalid("amount", `Only ${formatCedis(remaining)} ${how}.`);
    }
    const problem = "What arrived was not what the checkout asked for.";
    const cedis = formatCedis(amountPesewas);
    const uncreditedAmount = (chargedAmount ?? 0) - (isInCedis ? amountPesewas : remaining);
    return ok({
      transfers: [{ kind: "card_payment", cause: reference, amountPesewas, memo: problem }],
      writes: [
        ...paymentWrites(shop, actorId, record, {
          entries: [{ key: "credit", detail: `An admin credited ${cedis}.` }],
          fields: { status: "paid", creditedPesewas: amountPesewas, uncreditedAmount, problem },
        }),
        ...eventWrites(shop, paymentCredited, {
          userId: owner.id,
          reference,
          cause: reference,
          amountPesewas,
          detail: payment.purpose === "order" ? problem : "",
        }),
        auditWrite(shop, actorId, `credited ${cedis} for mismatched payment ${reference}`, owner.id),
      ],
      receipt: { reference },
    });
  },
  readBack: (db, { reference }: Receipt) => ({ payment: paymentNamed(db, reference) }),
});

function refuseCredit(record: PaymentRecord): Refusal | undefined {
  const { status, progress } = record.payment;
  const no = (why: string): Refusal => refuse("wrong_status", why);
  if (isGuests(record.payment)) return no("A guest has no wallet to credit. Send the payment back instead.");
  if (status === "returned") return no("Paystack has sent this payment back, so it cannot be credited.");
  if (status !== "mismatch") return no("This payment is not waiting to be credited.");
  if (isRefundUnderWay(record))
    return no("Paystack is refunding this payment, so it cannot be credited now.");
  const isConfirmed = progress === "paid" || progress === "reversed";
  return isConfirmed ? undefined : no("Paystack no longer confirms this payment, so it cannot be credited.");
}
