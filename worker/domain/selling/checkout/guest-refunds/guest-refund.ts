// What the shop owes a guest: the price of an order that was rejected or refunded, or a whole payment that
// bought nothing. The money waits in the guests' wallet, and leaves it with the row's one outcome.
import { and, inArray, type SQLWrapper, sql } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { type GuestRefundState, offerDays } from "#values/guest-refunds";
import { formatCedis } from "#values/money";
import { type Refusal, refuse } from "#values/result";
import { guestRefunds } from "./tables";

export type GuestRefundRow = typeof guestRefunds.$inferSelect;

/** What a guest may know of a refund. */
export interface GuestRefund {
  /** The reference of the rejected order, or of the payment that bought nothing. */
  reference: string;
  paymentReference: string;
  /** Null while the bundle may still arrive, and if it did. */
  state: "offered" | "pending" | "paid" | null;
  /** Nothing is offered yet, because the shop is finding out whether the bundle arrives. */
  isHeld: boolean;
  /** The bundle did arrive, so nothing is refunded. */
  isKept: boolean;
  /** It is for an order. Otherwise it is a whole payment, fee included, that bought nothing. */
  isForOrder: boolean;
  amountPesewas: number;
  /** While it is offered: when the refund starts by itself. */
  offerEndsAt: number | null;
  /** While it is offered: whether the guest may send the bundle to a corrected number instead. */
  canCorrect: boolean;
  /** An admin sent it by mobile money, and not Paystack. */
  isByHand: boolean;
}

/** Each new order can cost the shop a supplier's call and an admin's time, and three tries show what is wrong. */
export const maxCorrections = 2;

const shownStates: Record<GuestRefundState, GuestRefund["state"]> = {
  held: null,
  offered: "offered",
  due: "pending",
  unknown: "pending",
  pending: "pending",
  needs_details: "pending",
  failed: "pending",
  paid: "paid",
  paid_by_hand: "paid",
  reversed: "paid",
  corrected: null,
  kept: null,
};

/** Matches the rows that no correction has replaced, of which a payment has one at most. */
export const isCurrent = sql`${guestRefunds.state} != 'corrected'`;

/** The current refund of each of these payments that has one. `payments` is a list or a query of references. */
export function guestRefundsQuery(
  db: Database,
  payments: readonly string[] | SQLWrapper,
): Read<GuestRefundRow[]> {
  return db
    .select()
    .from(guestRefunds)
    .where(and(inArray(guestRefunds.paymentReference, payments), isCurrent));
}

/** One checkout's refunds as its guest sees them: the order's first, then payments that bought nothing. */
export function toGuestRefunds(rows: readonly GuestRefundRow[]): GuestRefund[] {
  return rows
    .toSorted((a, b) => Number(b.orderReference !== null) - Number(a.orderReference !== null) || a.id - b.id)
    .map((row) => ({
      reference: row.reference,
      paymentReference: row.paymentReference,
      state: shownStateOf(row),
      isHeld: row.state === "held",
      isKept: row.state === "kept",
      isForOrder: row.orderReference !== null,
      ...termsOf(row),
      canCorrect:
        row.state === "offered" &&
        row.orderReference !== null &&
        row.corrections < maxCorrections &&
        row.reversedPesewas === 0,
      isByHand: row.state === "paid_by_hand",
    }));
}

/** The amount and deadline that guest and admin both see. A reversal leaves nothing owed, so it shows what went back. */
export function termsOf(row: GuestRefundRow): Pick<GuestRefund, "amountPesewas" | "offerEndsAt"> {
  return {
    amountPesewas: row.state === "reversed" ? row.amountPesewas : owedOf(row),
    offerEndsAt: row.state === "offered" ? offerEndOf(row) : null,
  };
}

export function shownStateOf({ state }: GuestRefundRow): GuestRefund["state"] {
  return shownStates[state];
}

/** A reversal may have reduced what is owed since an admin's form was drawn. */
export function refuseOtherAmount(seenPesewas: number | null, owedPesewas: number): Refusal | undefined {
  if (seenPesewas === null || seenPesewas === owedPesewas) return undefined;
  return refuse(
    "amount_differs",
    `The guest is owed ${formatCedis(owedPesewas)}, not ${formatCedis(seenPesewas)}.`,
  );
}

export function owedOf(row: Pick<GuestRefundRow, "amountPesewas" | "reversedPesewas">): number {
  return row.amountPesewas - row.reversedPesewas;
}

export function offerEndOf({ changedAt }: Pick<GuestRefundRow, "changedAt">): number {
  return changedAt + offerDays * dayMs;
}
