import { auditWrite, type Shop } from "#domain/kernel";
import type { Change } from "#domain/money/wallet";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { paymentWrites } from "../change-payment";
import type { PaymentRecord } from "../history";
import { remainingAmount } from "../reversal";
import { refuseOtherAmount } from "./guest-refund";
import { obstacleOf } from "./obstacle";
import { unspentPaymentWrites } from "./owe";
import { outcomeTransfer } from "./pay";
import type { SettlementInput } from "./settle";

/** Why a guest's payment of the wrong amount cannot be returned from the shop now. */
export function mismatchObstacleOf(record: PaymentRecord): string | undefined {
  const { chargedCurrency } = record.payment;
  return chargedCurrency === "GHS"
    ? obstacleOf(record)
    : `This was paid in ${chargedCurrency}, so refund it in Paystack's dashboard.`;
}

/** A guest has no wallet to credit, so all that arrived of a mismatched payment goes back, like any other refund. */
export function returnMismatchChange(
  shop: Shop,
  actorId: string | null,
  record: PaymentRecord,
  { action, note, seenPesewas }: SettlementInput,
): Result<Change<object>> {
  if (action !== "send" && action !== "by_hand")
    return refuse("wrong_status", "Send this payment back first.");
  const obstacle = mismatchObstacleOf(record);
  if (obstacle) return refuse("wrong_status", obstacle);
  const amountPesewas = remainingAmount(record);
  const other = refuseOtherAmount(seenPesewas, amountPesewas);
  if (other) return other;

  const { payment } = record;
  const { reference, payerPhone, chargedAmount } = payment;
  const isByHand = action === "by_hand";
  const problem = "What arrived was not what the checkout asked for.";
  const what = `${formatCedis(amountPesewas)} to ${payerPhone ?? "a guest"} for mismatched payment ${reference}`;
  const words = isByHand ? `paid by hand the refund of ${what}: ${note}` : `started the refund of ${what}`;
  const fields = {
    status: "paid",
    creditedPesewas: amountPesewas,
    uncreditedAmount: (chargedAmount ?? 0) - amountPesewas,
    problem,
  } as const;
  const owed = { reference, payerPhone, amountPesewas, reversedPesewas: 0 };
  return ok({
    transfers: [
      { kind: "card_payment", cause: reference, amountPesewas, memo: problem },
      ...(isByHand ? [outcomeTransfer(owed, "paid_by_hand")] : []),
    ],
    writes: [
      ...paymentWrites(shop, actorId, record, {
        entries: [{ key: "credit", detail: `An admin ${words}.` }],
        fields,
      }),
      ...unspentPaymentWrites(shop, payment, amountPesewas, {
        state: isByHand ? "paid_by_hand" : "due",
        note,
      }),
      auditWrite(shop, actorId, words, payment.userId),
    ],
    receipt: {},
  });
}
