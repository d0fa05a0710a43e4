import type { Tally } from "#domain/office/reports";
import { sumOf } from "#values/money";
import { type CashTransfer, tallyOf } from "./cash-transfers";

export interface PaystackDay {
  /** What was credited, with the fees that the shop added. */
  payments: Tally;
  payersFeesPesewas: number;
  /** What those payers were charged beyond that: an overpayment, or Paystack's fee if the account passes it on. */
  beyondCreditPesewas: number;
  /** What Paystack says that it kept. `feesUnknown` counts the payments for which the shop has no figure. */
  feesPesewas: number;
  feesUnknown: number;
  guestRefunds: Tally;
  /** Refunds and chargebacks that were booked. */
  reversals: Tally;
  payouts: Tally;
  payoutsReturned: Tally;
  /** All that came in, less all that left. */
  netPesewas: number;
}

export function paystackDay(transfers: readonly CashTransfer[]): PaystackDay {
  const paid = transfers.filter(({ kind }) => kind === "card_payment");
  const day = {
    payments: tallyOf(transfers, "card_payment"),
    payersFeesPesewas: tallyOf(transfers, "card_fee").valuePesewas,
    beyondCreditPesewas: sumOf(paid, (one) => (one.chargedPesewas ?? one.amountPesewas) - one.amountPesewas),
    feesPesewas: sumOf(paid, (one) => one.gatewayFeePesewas ?? 0),
    feesUnknown: paid.filter((one) => one.gatewayFeePesewas === null).length,
    guestRefunds: tallyOf(transfers, "guest_refund"),
    reversals: tallyOf(transfers, "card_reversal", "card_loss", "card_debt"),
    payouts: tallyOf(transfers, "payout"),
    payoutsReturned: tallyOf(transfers, "payout_reversal"),
  };
  const valueOfAll = (...tallies: Tally[]): number => sumOf(tallies, (tally) => tally.valuePesewas);
  const inPesewas = valueOfAll(day.payments, day.payoutsReturned) + day.beyondCreditPesewas;
  const outPesewas = valueOfAll(day.guestRefunds, day.reversals, day.payouts) + day.feesPesewas;
  return { ...day, netPesewas: inPesewas - outPesewas };
}
