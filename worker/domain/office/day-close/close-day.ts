import { and, eq, min } from "drizzle-orm";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import { nameOfJob } from "#domain/kernel/outbox";
import { smsPrice, smsSentOn } from "#domain/messaging/messages";
import { checkState } from "#domain/office/books";
import type { ProfitFigures, Tally } from "#domain/office/reports";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { isSold } from "#domain/selling/orders";
import { smsTotals } from "#tables/messaging/messages";
import { orderTotals } from "#tables/selling/orders";
import { sumOf } from "#values/money";
import { ok, type Result } from "#values/result";
import { smsCostPesewas } from "#values/sms-price";
import { cashTransfersOn, tallyOf } from "./cash-transfers";
import { chooseDay, type Day } from "./day";
import { accountMismatches, type Mismatch, supplierMismatches, textMismatches } from "./mismatches";
import { type MomoDay, momoDays, momoReads } from "./momo-day";
import { type PaystackDay, paymentSumsOn, paystackDay } from "./paystack-day";
import { type Spending, spendingOf, spendingReads } from "./supplier-day";
import { unsettledMismatches, unsettledReads } from "./unsettled";

export interface DayClose {
  day: string;
  /** When these figures were read, if the day is not over. */
  asAt: number | null;
  /** Top-ups and Paystack's payments, before anything that went back. */
  moneyInPesewas: number;
  /** As Profit has them. */
  sales: ProfitFigures;
  momo: MomoDay[];
  paystack: PaystackDay;
  spending: Spending;
  /** Nothing records which account these left. */
  byHand: { payouts: Tally; guestRefunds: Tally };
  /** Admins' changes to wallets, for which no money moved. */
  adjustments: { credits: Tally; debits: Tally };
  sms: SmsDay;
  /** Only the kinds that have any. `count` includes the items past `maxListed`. */
  mismatches: (Mismatch & { count: number })[];
  /** Open incidents about money that arose on other days. */
  openElsewhere: number;
  /** When the books were last checked, if that was after the day and found no difference. */
  balancedAt: number | null;
}

interface SmsDay {
  kinds: { label: string; messages: number; parts: number }[];
  /** At today's price. Null until the owner has given one. */
  costPesewas: number | null;
  /** The day of the first SMS that was counted. Earlier releases counted none. */
  countedFrom: string | null;
}

/** Of each kind. Settling one shows the next. */
const maxListed = 20;

/** It reads the day's own range of orders, transfers and texts, and nothing that grows with the shop's age. */
export async function getDayClose(shop: Shop, admin: User, typedDay?: string): Promise<Result<DayClose>> {
  if (!isAdmin(admin)) return adminsOnly;
  const now = shop.now();
  const chosen = chooseDay(now, typedDay);
  if (!chosen.ok) return chosen;
  const [{ db }, day] = [shop, chosen.value];
  const { transfers, totals, ...rows } = await read(db, {
    transfers: cashTransfersOn(db, day),
    payments: paymentSumsOn(db, day),
    totals: db
      .select()
      .from(orderTotals)
      .where(and(eq(orderTotals.scope, "shop"), eq(orderTotals.period, day.name))),
    ...momoReads(db, day),
    ...spendingReads(shop, day),
    ...smsReads(db, day),
    ...unsettledReads(db, day),
  });
  const momo = momoDays(day, transfers, rows);
  const paystack = await paystackDay(shop, rows.payments, transfers);
  const spending = spendingOf(shop, rows);
  const mismatches = [
    ...textMismatches(rows.texts),
    ...accountMismatches(momo, transfers),
    ...unsettledMismatches(rows),
    ...supplierMismatches(spending.suppliers, day),
  ];
  const { last } = checkState.from(rows.check);
  return ok({
    day: day.name,
    asAt: now < day.end ? now : null,
    moneyInPesewas: sumOf(
      [...momo.map(({ credited }) => credited), paystack.payments],
      (tally) => tally.valuePesewas,
    ),
    sales: salesOf(totals.filter(isSold)),
    momo,
    paystack,
    spending,
    byHand: {
      payouts: tallyOf(transfers, "payout_by_hand"),
      guestRefunds: tallyOf(transfers, "guest_refund_by_hand"),
    },
    adjustments: { credits: tallyOf(transfers, "credit"), debits: tallyOf(transfers, "debit", "debit_debt") },
    sms: smsDayOf(rows),
    mismatches: mismatches
      .filter(({ items }) => items.length > 0)
      .map((kind) => ({ ...kind, count: kind.items.length, items: kind.items.slice(0, maxListed) })),
    openElsewhere: sumOf(rows.elsewhere, (row) => row.count),
    balancedAt: last && last.at >= day.end && last.problems.length === 0 ? last.at : null,
  });
}

function salesOf(sold: (typeof orderTotals.$inferSelect)[]): ProfitFigures {
  const salesPesewas = sumOf(sold, (total) => total.pricePesewas);
  const costPesewas = sumOf(sold, (total) => total.costPesewas);
  const commissionPesewas = sumOf(sold, (total) => total.commissionPesewas);
  const profitPesewas = salesPesewas - costPesewas - commissionPesewas;
  return {
    count: sumOf(sold, (total) => total.count),
    salesPesewas,
    costPesewas,
    commissionPesewas,
    profitPesewas,
  };
}

function smsReads(db: Database, day: Day) {
  return {
    sms: smsSentOn(db, day.name),
    price: smsPrice.query(db),
    firstSms: db.select({ day: min(smsTotals.day).as("first") }).from(smsTotals),
  };
}

function smsDayOf({ sms, price, firstSms }: RowsOf<ReturnType<typeof smsReads>>): SmsDay {
  const { perHundredPesewas } = smsPrice.from(price);
  return {
    kinds: sms.map(({ kind, messages, parts }) => ({
      label: nameOfJob(kind.replace("sms_", "")),
      messages,
      parts,
    })),
    costPesewas: perHundredPesewas
      ? smsCostPesewas(
          sumOf(sms, (total) => total.parts),
          perHundredPesewas,
        )
      : null,
    countedFrom: firstSms[0]?.day ?? null,
  };
}
