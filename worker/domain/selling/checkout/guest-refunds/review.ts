import { and, eq, isNotNull, isNull, or, type SQL } from "drizzle-orm";
import { cleanReference, keyset, onPage, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { orderNamed, orders } from "#domain/selling/orders";
import { type GuestRefundAction, type GuestRefundState, isStillOwed } from "#values/guest-refunds";
import { isGuests } from "#values/guests";
import type { Page, PageRequest } from "#values/page";
import { parsePhone } from "#values/phone";
import { ok, type Result } from "#values/result";
import type { PaymentRecord } from "../history";
import { remainingAmount } from "../reversal";
import { type GuestRefundRow, owedOf, termsOf } from "./guest-refund";
import { mismatchObstacleOf } from "./mismatch";
import { obstacleOf } from "./obstacle";
import { isWithPaystack } from "./own-refund";
import { guestRefunds } from "./tables";

/** A guest's refund as an admin sees it. */
export interface ListedGuestRefund
  extends Pick<
    GuestRefundRow,
    | "id"
    | "reference"
    | "paymentReference"
    | "orderReference"
    | "replacementReference"
    | "payerPhone"
    | "state"
    | "problem"
    | "note"
    | "createdAt"
  > {
  /** What is owed, or what was owed when it was settled. */
  amountPesewas: number;
  offerEndsAt: number | null;
  actions: GuestRefundAction[];
}

/** What an admin may do for the guest of one payment, and what argues against it. */
export interface GuestRefundChoices {
  payerPhone: string | null;
  amountPesewas: number;
  actions: GuestRefundAction[];
  obstacle: string | null;
}

export interface GuestRefundQuery extends PageRequest {
  /** Those still owed, unless this asks for the others. A search finds both. */
  isSettled?: boolean | undefined;
  /** A whole reference, of an order or a payment, or the payer's number. */
  search?: string | undefined;
}

export async function listGuestRefunds(
  { db }: Shop,
  admin: User,
  query: GuestRefundQuery,
): Promise<Result<Page<ListedGuestRefund>>> {
  if (!isAdmin(admin)) return adminsOnly;
  const page = keyset(guestRefunds, query);
  if (!page.ok) return page;
  const byState = (query.isSettled ? isNotNull : isNull)(guestRefunds.closedAt);
  const where = and(page.value.where, query.search ? matching(query.search) : byState);
  const rows = await onPage(db.select().from(guestRefunds), where, page.value);
  return ok(page.value.toPage(rows.map(toListedRefund)));
}

/** The refund of a guest's order. Null if it has none, and for staff. */
export async function getOrderRefund(
  { db }: Shop,
  admin: User,
  name: string,
): Promise<ListedGuestRefund | null> {
  if (!isAdmin(admin)) return null;
  const order = db.select({ reference: orders.reference }).from(orders).where(orderNamed(name));
  const [row] = await db.select().from(guestRefunds).where(eq(guestRefunds.reference, order));
  return row ? toListedRefund(row) : null;
}

export function toListedRefund(row: GuestRefundRow): ListedGuestRefund {
  const { id, reference, paymentReference, orderReference, replacementReference } = row;
  const { payerPhone, state, problem, note, createdAt } = row;
  return {
    ...{ id, reference, paymentReference, orderReference, replacementReference },
    ...{ payerPhone, state, problem, note, createdAt },
    ...termsOf(row),
    actions: actionsFor(row),
  };
}

/** Null unless a guest is owed something for this payment, be it a refund or a payment of the wrong amount. */
export function choicesFor(record: PaymentRecord): GuestRefundChoices | null {
  const { payment, guestRefund: row } = record;
  if (row) {
    if (!isStillOwed(row.state)) return null;
    const obstacle = isWithPaystack(row) ? undefined : obstacleOf(record);
    return {
      payerPhone: row.payerPhone,
      amountPesewas: owedOf(row),
      actions: actionsFor(row),
      obstacle: obstacle ?? null,
    };
  }
  if (!isGuests(payment) || payment.status !== "mismatch") return null;
  return {
    payerPhone: payment.payerPhone,
    amountPesewas: remainingAmount(record),
    actions: payment.chargedCurrency === "GHS" ? ["send", "by_hand"] : [],
    obstacle: mismatchObstacleOf(record) ?? null,
  };
}

/** What an admin may do in the row's state, the likeliest first. */
export function actionsFor({
  state,
  problem,
  orderReference,
  isUnseen,
}: Pick<GuestRefundRow, "state" | "problem" | "orderReference" | "isUnseen">): GuestRefundAction[] {
  // Paystack's word on it will not come, so an admin must be able to record either end.
  if (isUnseen && state !== "due") return ["found_paid", "found_none"];
  const ifStuck = (...actions: GuestRefundAction[]): GuestRefundAction[] => (problem === "" ? [] : actions);
  const actions: Partial<Record<GuestRefundState, GuestRefundAction[]>> = {
    // A payment that bought no order leaves its guest nothing to choose.
    held: [orderReference === null ? "send" : "offer", "keep"],
    offered: ["send", "by_hand"],
    due: ifStuck("by_hand"),
    unknown: ifStuck("found_paid", "found_none"),
    pending: ifStuck("found_paid"),
    needs_details: ["found_paid"],
    failed: ["send", "by_hand"],
  };
  return actions[state] ?? [];
}

function matching(search: string): SQL | undefined {
  const phone = parsePhone(search);
  if (phone.ok) return eq(guestRefunds.payerPhone, phone.value);
  const reference = cleanReference(search);
  return or(eq(guestRefunds.reference, reference), eq(guestRefunds.paymentReference, reference));
}
