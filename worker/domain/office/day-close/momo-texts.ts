import { and, desc, eq, inArray, isNull, lt, ne, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { type MomoAccount, momoAccounts } from "#domain/money/top-ups";
import { topUpOutcomes } from "#tables/money/top-ups";
import { momoLinks, momoMessages, momoOutcomes } from "#tables/money/top-ups/momo";
import { type Day, during } from "./day";

/** A link of an account's balance chain. `previousPesewas` is null for the chain's first. */
export interface BalanceStep {
  account: MomoAccount;
  number: number;
  kind: typeof momoLinks.$inferSelect.kind;
  balancePesewas: number;
  previousPesewas: number | null;
  at: number;
}

export type DayText = Pick<
  typeof momoMessages.$inferSelect,
  "account" | "kind" | "amountPesewas" | "changePesewas" | "transactionId" | "trust" | "reason" | "sentAt"
> & {
  /** When its top-up was approved. */
  creditedAt: number | null;
  step: BalanceStep | null;
};

/** A fork's link holds the balance of a text that is not believed, so it is no step. */
const isStep = ne(momoLinks.kind, "fork");

const stepColumns = {
  account: momoLinks.account,
  number: momoLinks.number,
  kind: momoLinks.kind,
  balancePesewas: momoLinks.balancePesewas,
  previousPesewas: sql<number | null>`(select earlier.balance_pesewas from momo_links as earlier
    where earlier.account = momo_links.account and earlier.number < momo_links.number and earlier.kind != 'fork'
    order by earlier.number desc limit 1)`.as("previous"),
  at: momoLinks.at,
};

/** By the network's time, as a statement is, however late the phone forwarded them. */
export function textsSentOn(db: Database, day: Day): Read<DayText[]> {
  const { account, kind, amountPesewas, changePesewas, transactionId, trust, reason, sentAt } = momoMessages;
  return db
    .select({
      ...{ account, kind, amountPesewas, changePesewas, transactionId, trust, reason, sentAt },
      creditedAt: topUpOutcomes.createdAt,
      step: stepColumns,
    })
    .from(momoMessages)
    .leftJoin(momoOutcomes, eq(momoOutcomes.messageId, momoMessages.id))
    .leftJoin(topUpOutcomes, eq(topUpOutcomes.topUpReference, momoOutcomes.topUpReference))
    .leftJoin(momoLinks, and(eq(momoLinks.messageId, momoMessages.id), isStep))
    .where(during(day, sentAt))
    .orderBy(sentAt);
}

/** The balances that no text states, such as one that the owner entered. */
export function stepsWithoutText(db: Database, day: Day): Read<BalanceStep[]> {
  const { account, at, messageId } = momoLinks;
  return db
    .select(stepColumns)
    .from(momoLinks)
    .where(and(inArray(account, [...momoAccounts]), during(day, at), isNull(sql`+${messageId}`)));
}

/** A reversal's link has the time of the link before it, so its text says whether it came before the day. */
export function lastBalanceBefore(
  db: Database,
  account: MomoAccount,
  { start }: Day,
): Read<{ balancePesewas: number }[]> {
  const isSentLater = sql`exists (select 1 from momo_messages where id = momo_links.message_id and sent_at >= ${start})`;
  return db
    .select({ balancePesewas: momoLinks.balancePesewas })
    .from(momoLinks)
    .where(and(eq(momoLinks.account, account), lt(momoLinks.at, start), isStep, sql`not ${isSentLater}`))
    .orderBy(desc(momoLinks.at), desc(momoLinks.number))
    .limit(1);
}
