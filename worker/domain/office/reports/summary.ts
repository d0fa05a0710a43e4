import { and, between, eq } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { type Account, transferKinds } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User, userById } from "#domain/people/accounts";
import { isSold } from "#domain/selling/orders";
import { transferTotals } from "#tables/money/wallet";
import { orderTotals } from "#tables/selling/orders";
import { dayMs, dayOf } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { sumOf } from "#values/money";
import { lastDays, type Period, type PeriodName, periodsAt } from "#values/periods";
import { ok, type Result } from "#values/result";

type OrderTotal = typeof orderTotals.$inferSelect;
type TotalsBucket = Exclude<OrderTotal["bucket"], "sold">;

export interface Tally {
  count: number;
  valuePesewas: number;
}

export type Span = "total" | PeriodName;

export interface Summary {
  /** Every order placed in each span, whatever became of it. */
  placed: Record<Span, Tally>;
  /** The orders of each span whose price the shop has kept: neither rejected nor refunded. */
  sales: Record<Span, Tally>;
  /** All orders, each counted in exactly one bucket. */
  byBucket: Record<TotalsBucket, Tally>;
  /** By mobile money and card, less what was sent back. Agents' payouts do not lower it. */
  paymentsReceivedPesewas: number;
  /** Admins' credits less their debits. */
  adjustmentsPesewas: number;
  /** Charged to payers, before Paystack takes its own. */
  cardFeesPesewas: number;
  /** Reversed payments that wallets could not cover, and debts written off. */
  lossesPesewas: number;
  /** Users' balances, without what is owed to guests. */
  walletFundsPesewas: number;
  /** Oldest first, with the days on which nothing was sold. */
  dailySales: (Tally & { day: string })[];
}

/** As many bars as a phone can tell apart. */
const chartDays = 30;
/** This month and the last are at most 62 days, which also covers the week and the chart. */
const daysRead = 62;

/** The shop's figures. It reads only the report totals, so it gets no slower as orders accumulate. */
export async function getSummary(shop: Shop, admin: User): Promise<Result<Summary>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const now = shop.now();
  const shopTotals = (from: string, to: string) =>
    db
      .select()
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), between(orderTotals.period, from, to)));
  const { ever, recent, moved, guests } = await read(db, {
    ever: shopTotals("ever", "ever"),
    recent: shopTotals(dayOf(now - (daysRead - 1) * dayMs), dayOf(now)),
    moved: db.select().from(transferTotals).where(eq(transferTotals.period, "ever")),
    guests: userById(db, guestAccountId),
  });

  const periods = periodsAt(now);
  const during = ({ from, to }: Period): OrderTotal[] =>
    recent.filter(({ period }) => period >= from && period <= to);
  const bySpan = (add: (totals: OrderTotal[]) => Tally): Record<Span, Tally> => ({
    total: add(ever),
    today: add(during(periods.today)),
    thisWeek: add(during(periods.thisWeek)),
    thisMonth: add(during(periods.thisMonth)),
    lastMonth: add(during(periods.lastMonth)),
  });
  const inBucket = (wanted: TotalsBucket): Tally => tally(ever.filter((total) => total.bucket === wanted));
  const netOutflow = (...accounts: Account[]): number =>
    sumOf(moved, ({ kind, amountPesewas }) => {
      const { from, to } = transferKinds[kind];
      if (from === "payouts" || to === "payouts") return 0;
      return amountPesewas * (Number(accounts.includes(from)) - Number(accounts.includes(to)));
    });

  return ok({
    placed: bySpan(tally),
    sales: bySpan(tallySales),
    byBucket: {
      pending: inBucket("pending"),
      processing: inBucket("processing"),
      completed: inBucket("completed"),
      rejected: inBucket("rejected"),
      refunded: inBucket("refunded"),
    },
    paymentsReceivedPesewas: netOutflow("momo", "card"),
    adjustmentsPesewas: netOutflow("adjustments"),
    // Subtracted from zero, since negating zero gives -0.
    walletFundsPesewas: 0 - netOutflow("wallet") - (guests[0]?.balancePesewas ?? 0),
    cardFeesPesewas: 0 - netOutflow("fees"),
    lossesPesewas: netOutflow("losses"),
    dailySales: lastDays(now, chartDays).map((day) => ({
      day,
      ...tallySales(during({ from: day, to: day })),
    })),
  });
}

function tally(totals: OrderTotal[]): Tally {
  return {
    count: sumOf(totals, (total) => total.count),
    valuePesewas: sumOf(totals, (total) => total.pricePesewas),
  };
}

function tallySales(totals: OrderTotal[]): Tally {
  return tally(totals.filter(isSold));
}
