import { and, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import type { TransferKind } from "#domain/money/wallet";
import type { Tally } from "#domain/office/reports";
import { transfers } from "#tables/money/wallet";
import { sumOf } from "#values/money";
import type { DataNetwork } from "#values/networks";
import { type Day, during } from "./day";

/** A transfer other than a sale or its refund, with what its top-up or payment says about it. */
export interface CashTransfer {
  kind: TransferKind;
  cause: string;
  amountPesewas: number;
  /** The mobile-money account of a top-up or its reversal, if anything shows it. */
  account: DataNetwork | null;
  /** When the network sent the text that is matched to that top-up. */
  textSentAt: number | null;
  /** Paystack's figures for a payment in cedis. */
  chargedPesewas: number | null;
  gatewayFeePesewas: number | null;
}

const isOfTopUp = sql`transfers.kind in ('top_up', 'momo_reversal', 'momo_loss', 'momo_debt')`;

/** Every figure of money in or out comes from the ledger through this, so the day cannot disagree with the books. */
export function cashTransfersOn(db: Database, day: Day): Read<CashTransfer[]> {
  const ofText = (column: string) => sql`(select text.${sql.raw(column)} from momo_outcomes as matched
    cross join momo_messages as text on text.id = matched.message_id where matched.top_up_reference = transfers.cause)`;
  const reversedIn = sql`(select reversal.account from momo_reversal_outcomes as settled
    cross join momo_reversals as reversal on reversal.id = settled.reversal_id
    where settled.top_up_reference = transfers.cause)`;
  const paidTo = sql`(select paid_to from top_ups where reference = transfers.cause)`;
  const ofPayment = (column: string) =>
    sql<number | null>`iif(transfers.kind = 'card_payment', (select ${sql.raw(column)} from payments
      where reference = transfers.cause and charged_currency = 'GHS'), null)`.as(column);
  return db
    .select({
      kind: transfers.kind,
      cause: transfers.cause,
      amountPesewas: transfers.amountPesewas,
      account: sql<DataNetwork | null>`iif(${isOfTopUp},
        coalesce(${ofText("account")}, ${reversedIn}, ${paidTo}), null)`.as("account"),
      textSentAt: sql<number | null>`iif(${isOfTopUp}, ${ofText("sent_at")}, null)`.as("text_sent_at"),
      chargedPesewas: ofPayment("charged_amount"),
      gatewayFeePesewas: ofPayment("gateway_fee"),
    })
    .from(transfers)
    .where(
      and(
        during(day, transfers.createdAt),
        sql`+${transfers.kind} not in ('purchase', 'refund', 'commission')`,
      ),
    );
}

/** A reversal that is split between a wallet and a loss or debt has one cause, and counts once. */
export function tallyOf(all: readonly CashTransfer[], ...kinds: TransferKind[]): Tally {
  const some = all.filter(({ kind }) => kinds.includes(kind));
  return {
    count: new Set(some.map(({ cause }) => cause)).size,
    valuePesewas: sumOf(some, (transfer) => transfer.amountPesewas),
  };
}
