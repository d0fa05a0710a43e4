import type { Database, RowsOf } from "#domain/kernel";
import type { Tally } from "#domain/office/reports";
import { momoPayees, shopInfo } from "#domain/people/shop-settings";
import { sumOf } from "#values/money";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { type CashTransfer, tallyOf } from "./cash-transfers";
import type { Day } from "./day";
import { type MomoStatement, momoStatement } from "./momo-statement";
import { type DayText, lastBalanceBefore, stepsWithoutText, textsSentOn } from "./momo-texts";

export interface MomoDay {
  /** Null for the top-ups that have no text, and whose payer named no account. */
  account: DataNetwork | null;
  /** The account's number today. */
  phone: string | null;
  statement: MomoStatement | null;
  /** The top-ups credited on the day, and two parts of them. */
  credited: Tally;
  creditedWithoutText: Tally;
  creditedForOtherDays: Tally;
  /** Reversals that were booked on the day. */
  reversed: Tally;
  /** The day's proven payments that are not among its top-ups. */
  creditedOnOtherDays: Tally;
  notCredited: Tally;
}

export function momoReads(db: Database, day: Day) {
  return {
    texts: textsSentOn(db, day),
    entered: stepsWithoutText(db, day),
    lastMtn: lastBalanceBefore(db, "MTN", day),
    lastTelecel: lastBalanceBefore(db, "Telecel", day),
    info: shopInfo.query(db),
  };
}

/** Each account that the shop has, or that had a balance or any money on the day. */
export function momoDays(
  { start, end }: Day,
  transfers: readonly CashTransfer[],
  rows: RowsOf<ReturnType<typeof momoReads>>,
): MomoDay[] {
  const payees = momoPayees(shopInfo.from(rows.info));
  const last = { MTN: rows.lastMtn, Telecel: rows.lastTelecel, AirtelTigo: [] };
  const isOtherDay = (at: number | null): boolean => at !== null && (at < start || at >= end);
  const days = [...dataNetworks, null].map((account): MomoDay => {
    const isOwn = (row: { account: DataNetwork | null }): boolean => row.account === account;
    const [own, texts] = [transfers.filter(isOwn), rows.texts.filter(isOwn)];
    const topUps = (hasText: (sentAt: number | null) => boolean): Tally =>
      tallyOf(
        own.filter(({ textSentAt }) => hasText(textSentAt)),
        "top_up",
      );
    const payments = texts.filter(({ kind, trust }) => kind === "received" && trust === "trusted");
    return {
      account,
      phone: payees.find(({ network }) => network === account)?.phone ?? null,
      statement:
        account && momoStatement(texts, rows.entered.filter(isOwn), last[account][0]?.balancePesewas),
      credited: tallyOf(own, "top_up"),
      creditedWithoutText: topUps((sentAt) => sentAt === null),
      creditedForOtherDays: topUps(isOtherDay),
      reversed: tallyOf(own, "momo_reversal", "momo_loss", "momo_debt"),
      creditedOnOtherDays: tallyTexts(payments.filter(({ creditedAt }) => isOtherDay(creditedAt))),
      notCredited: tallyTexts(payments.filter(({ creditedAt }) => creditedAt === null)),
    };
  });
  return days.filter(({ phone, statement, ...tallies }) =>
    Boolean(
      phone || statement || tallies.credited.count || tallies.reversed.count || tallies.notCredited.count,
    ),
  );
}

function tallyTexts(texts: readonly DayText[]): Tally {
  return { count: texts.length, valuePesewas: sumOf(texts, (text) => text.amountPesewas ?? 0) };
}
