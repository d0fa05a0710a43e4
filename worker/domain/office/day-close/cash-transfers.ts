import { and, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import type { TransferKind } from "#domain/money/wallet";
import type { Tally } from "#domain/office/reports";
import { transfers } from "#tables/money/wallet";
import { sumOf } from "#values/money";
import type { DataNetwork } from "#values/networks";
import { type Day, during } from "./day";

/** A transfer, with what its top-up says about it. */
export interface CashTransfer {
  kind: TransferKind;
  cause: string;
  amountPesewas: number;
  /** The mobile-money account of a top-up or its reversal, if anything shows it. */
  account: DataNetwork | null;
  /** When the network sent the text that is matched to that top-up. */
  textSentAt: number | null;
}

const isOfTopUp = sql`transfers.kind in ('top_up', 'momo_reversal', 'momo_loss', 'momo_debt')`;

/**
 * Money in and out comes from the ledger, so the day cannot disagree with the books. This leaves out the kinds that
 * come with each order, which may be thousands.
 */
export function cashTransfersOn(db: Database, day: Day): Read<CashTransfer[]> {
  const ofText = (column: string) => sql`(select text.${sql.raw(column)} from momo_outcomes as matched
    cross join momo_messages as text on text.id = matched.message_id where matched.top_up_reference = transfers.cause)`;
  const reversedIn = sql`(select reversal.account from momo_reversal_outcomes as settled
    cross join momo_reversals as reversal on reversal.id = settled.reversal_id
    where settled.top_up_reference = transfers.cause)`;
  const paidTo = sql`(select paid_to from top_ups where reference = transfers.cause)`;
  return db
    .select({
      kind: transfers.kind,
      cause: transfers.cause,
      amountPesewas: transfers.amountPesewas,
      account: sql<DataNetwork | null>`iif(${isOfTopUp},
        coalesce(${ofText("account")}, ${reversedIn}, ${paidTo}), null)`.as("account"),
      textSentAt: sql<number | null>`iif(${isOfTopUp}, ${ofText("sent_at")}, null)`.as("text_sent_at"),
    })
    .from(transfers)
    .where(
      and(
        during(day, transfers.createdAt),
        sql`+${transfers.kind} not in ('purchase', 'refund', 'commission', 'card_payment', 'card_fee')`,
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
