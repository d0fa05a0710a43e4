import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database, Read, Shop } from "#domain/kernel";
import type { Tally } from "#domain/office/reports";
import { returnedExcess } from "#domain/selling/checkout";
import { transfers } from "#tables/money/wallet";
import { payments } from "#tables/selling/checkout";
import { only } from "#values/assert";
import { sumOf } from "#values/money";
import { type CashTransfer, tallyOf } from "./cash-transfers";
import { type Day, during } from "./day";

export interface PaystackDay {
  /** What was credited, with the fees that the shop added. */
  payments: Tally;
  payersFeesPesewas: number;
  /**
   * What those payers were charged beyond that, and have not had back since: an overpayment, or Paystack's fee if
   * the account passes it on.
   */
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

type PaymentSums = Tally &
  Pick<PaystackDay, "payersFeesPesewas" | "feesPesewas" | "feesUnknown"> & {
    excessPesewas: number;
    /** As JSON, the references of the payments that were not credited whole. */
    overpaid: string;
  };

/** One row, since every guest's order has a payment. Paystack's own figures count only for a payment in cedis. */
export function paymentSumsOn(db: Database, day: Day): Read<PaymentSums[]> {
  const { kind, amountPesewas } = transfers;
  const isPayment = sql`+${kind} = 'card_payment'`;
  const sum = (value: SQL, name: string) => sql<number>`coalesce(sum(${value}), 0)`.as(name);
  return db
    .select({
      count: sum(isPayment, "payments"),
      valuePesewas: sum(sql`iif(${isPayment}, ${amountPesewas}, 0)`, "credited"),
      payersFeesPesewas: sum(sql`iif(${isPayment}, 0, ${amountPesewas})`, "payers_fees"),
      feesPesewas: sum(sql`${payments.gatewayFee}`, "fees"),
      feesUnknown: sum(sql`${isPayment} and ${payments.gatewayFee} is null`, "fees_unknown"),
      excessPesewas: sum(sql`${payments.chargedAmount} - ${amountPesewas}`, "excess"),
      overpaid:
        sql<string>`json_group_array(${payments.reference}) filter (where ${payments.uncreditedAmount} > 0)`.as(
          "overpaid",
        ),
    })
    .from(transfers)
    .leftJoin(
      payments,
      and(isPayment, eq(payments.reference, transfers.cause), eq(payments.chargedCurrency, "GHS")),
    )
    .where(and(during(day, transfers.createdAt), sql`+${kind} in ('card_payment', 'card_fee')`));
}

/** It reads the database only on a day with a payment that was not credited whole. */
export async function paystackDay(
  shop: Shop,
  sums: PaymentSums[],
  others: readonly CashTransfer[],
): Promise<PaystackDay> {
  const { count, valuePesewas, excessPesewas, overpaid, ...fees } = only(sums, "the payments' sums");
  const day = {
    payments: { count, valuePesewas },
    ...fees,
    beyondCreditPesewas: excessPesewas - (await returnedExcess(shop, JSON.parse(overpaid))),
    guestRefunds: tallyOf(others, "guest_refund"),
    reversals: tallyOf(others, "card_reversal", "card_loss", "card_debt"),
    payouts: tallyOf(others, "payout"),
    payoutsReturned: tallyOf(others, "payout_reversal"),
  };
  const valueOfAll = (...tallies: Tally[]): number => sumOf(tallies, (tally) => tally.valuePesewas);
  const inPesewas = valueOfAll(day.payments, day.payoutsReturned) + day.beyondCreditPesewas;
  const outPesewas = valueOfAll(day.guestRefunds, day.reversals, day.payouts) + day.feesPesewas;
  return { ...day, netPesewas: inPesewas - outPesewas };
}
