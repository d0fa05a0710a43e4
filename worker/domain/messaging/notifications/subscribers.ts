// What each event tells its user. `registry.ts` subscribes these, so each commits with its cause.
import { sql } from "drizzle-orm";
import { insertRows, type Shop, type Write } from "#domain/kernel";
import type { PayoutOutcome } from "#domain/money/payouts";
import { type DecisionMade, topUps } from "#domain/money/top-ups";
import type { DebtChange, WalletAdjustment } from "#domain/money/wallet";
import type { PaymentBooking } from "#domain/selling/checkout";
import { describeOrder } from "#domain/selling/orders";
import type { ProblemAnswer } from "#domain/selling/problems";
import { isGuests } from "#values/guests";
import { formatCedis } from "#values/money";
import { notifications } from "./tables";

type NewNotification = Omit<typeof notifications.$inferInsert, "createdAt"> & { userId: string };

/** A problem that ends in a refund needs none, since the refund has its own. */
export function problemAnswerWrites(shop: Shop, { order, note }: ProblemAnswer): Write[] {
  if (note.kind === "refunded") return [];
  return notificationWrites(shop, {
    userId: order.userId,
    kind: note.kind === "closed" ? "problem_closed" : "problem_replied",
    cause: `${order.reference}/${note.number}`,
    subject: order.reference,
    label: describeOrder(order),
    detail: note.text,
  });
}

export function topUpDecisionWrites({ now }: Shop, { reference, others }: DecisionMade): Write[] {
  return [
    sql`insert into ${notifications} (user_id, kind, cause, subject, count, amount_pesewas, detail, created_at)
      select user_id, 'top_up_' || status, reference, reference, ${1 + others}, amount_pesewas, reason, ${now()}
      from ${topUps} where reference = ${reference} on conflict do nothing`,
  ];
}

export function topUpReversalWrites({ now }: Shop, reference: string): Write[] {
  return [
    sql`insert into ${notifications} (user_id, kind, cause, subject, created_at)
      select user_id, 'top_up_reversed', reference, reference, ${now()}
      from ${topUps} where reference = ${reference} on conflict do nothing`,
  ];
}

export function paymentCreditWrites(shop: Shop, booking: PaymentBooking): Write[] {
  return notificationWrites(shop, { ...booking, kind: "payment_credited", subject: booking.reference });
}

export function paymentReversalWrites(shop: Shop, booking: PaymentBooking): Write[] {
  return notificationWrites(shop, { ...booking, kind: "payment_reversed", subject: booking.reference });
}

export function payoutOutcomeWrites(shop: Shop, payout: PayoutOutcome): Write[] {
  const { userId, reference, status, isByHand, amountPesewas, reason } = payout;
  const kind = status === "paid" && isByHand ? "payout_by_hand" : (`payout_${status}` as const);
  return notificationWrites(shop, {
    userId,
    kind,
    cause: reference,
    subject: reference,
    amountPesewas,
    detail: reason,
  });
}

export function adjustmentWrites(shop: Shop, adjustment: WalletAdjustment): Write[] {
  const { userId, kind, cause, amountPesewas, memo } = adjustment;
  return notificationWrites(shop, { userId, kind: `wallet_${kind}ed`, cause, amountPesewas, detail: memo });
}

export function debtWrites(shop: Shop, change: DebtChange): Write[] {
  const { userId, kind, amountPesewas, memo, debtPesewas } = change;
  const about = { userId, cause: `${kind} ${change.cause}`, amountPesewas };
  if (kind !== "debt_repayment" && kind !== "debt_write_off")
    return notificationWrites(shop, { ...about, kind: "debt_recorded", detail: memo });
  const detail = debtPesewas > 0 ? `That left ${formatCedis(debtPesewas)} to repay.` : "That cleared it.";
  return notificationWrites(shop, {
    ...about,
    kind: kind === "debt_repayment" ? "debt_repaid" : "debt_written_off",
    detail,
  });
}

/** Guests share one account, and nobody reads its notifications. */
function notificationWrites({ now }: Shop, row: NewNotification): Write[] {
  return isGuests(row)
    ? []
    : insertRows(notifications, [{ ...row, createdAt: now() }], "on conflict do nothing");
}
