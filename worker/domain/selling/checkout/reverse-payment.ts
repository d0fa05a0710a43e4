import { eq, type SQL } from "drizzle-orm";
import { auditWrite, type Database, eventWrites } from "#domain/kernel";
import { type Change, defineCommand, numberedCause, type Transfer } from "#domain/money/wallet";
import {
  isUntaken,
  type Order,
  orderNews,
  orders,
  ordersWhere,
  refundTransfers,
  type Step,
  stepWrites,
} from "#domain/selling/orders";
import { isGuests } from "#values/guests";
import { formatCedis } from "#values/money";
import { invalid, ok, type Result, refuse } from "#values/result";
import { type ReversalSplit, splitReversal } from "#values/reversals";
import { paymentWrites } from "./change-payment";
import { paymentReversed } from "./events";
import { ownRefundedAmount } from "./guest-refunds/own-refund";
import { reversedFields, reversibleOf } from "./guest-refunds/reversal";
import { type PaymentRecord, recordReads, toRecord } from "./history";
import { bookedReversalsOf, describeAmount, netCreditOf, type Payment, paymentNamed } from "./payment";
import { creditedPart, dueReversal, feePart, mayEnterTotal } from "./reversal";
import { payments } from "./tables";

type Receipt = { reference: string };

/** What booking a reversal does. The admin is shown this before confirming it. */
export interface ReversalPlan extends ReversalSplit {
  /** Nobody has taken the order and its whole price has gone back, so it is rejected first. */
  rejectsOrder: boolean;
  /** There is a loss, and a later refund of the order would repay it. */
  mayRecover: boolean;
}

/**
 * Books money that Paystack sent back: the wallet pays what it can, and the rest is the shop's loss or the payer's
 * debt. Only a loss is held against the order. A debt is not, because the order's refund repays it as any credit does.
 */
export const reversePaymentCommand = defineCommand({
  kind: "reverse_payment",
  reads: (db, { reference }: Receipt & { amountPesewas: number; allowDebt?: boolean }) => ({
    ...recordReads(db, reference),
    orders: ordersWhere(db, boughtWith(db, reference)),
  }),
  decide(shop, { owner, actorId, input }, facts): Result<Change<Receipt>> {
    const record = toRecord(facts);
    const toBook = amountToBook(record, input.amountPesewas);
    if (!toBook.ok) return toBook;
    const amountPesewas = toBook.value;
    const { payment, history } = record;
    const { reference } = payment;
    if (input.allowDebt && isGuests(payment))
      return invalid("allowDebt", "A guest has no wallet, so cannot owe a debt.");
    const [order] = facts.orders;
    const plan = planReversal(record, order, owner.balancePesewas, amountPesewas, input.allowDebt);
    const number = history.filter(({ key }) => key.startsWith("reversal")).length + 1;
    const booking = { cause: numberedCause(reference, number), memo: payment.description };
    const transfers: Transfer[] = [
      ...(order && plan.rejectsOrder ? refundTransfers(order) : []),
      { ...booking, kind: "card_reversal", amountPesewas: plan.takenBackPesewas },
      { ...booking, kind: "card_loss", amountPesewas: plan.lostPesewas },
      { ...booking, kind: "card_debt", amountPesewas: plan.owedPesewas },
    ];
    const fields = {
      status: isWhollyReversed(payment, amountPesewas) ? "reversed" : payment.status,
      takenBackPesewas: payment.takenBackPesewas + plan.takenBackPesewas,
      lostPesewas: payment.lostPesewas + plan.lostPesewas,
      owedPesewas: payment.owedPesewas + plan.owedPesewas,
    } as const;
    const parts = describePlan(payment, plan, feePart(record, amountPesewas));
    return ok({
      transfers: transfers.filter((transfer) => transfer.amountPesewas > 0),
      writes: [
        ...(order && !order.isRefunded
          ? stepWrites(shop, actorId, [orderStep(order, plan, fields.lostPesewas)])
          : []),
        ...paymentWrites(shop, actorId, record, {
          entries: [{ key: numberedCause("reversal", number), detail: `Reversal booked: ${parts}.` }],
          fields,
          guestRefund: reversedFields(shop, record, plan.takenBackPesewas, order),
        }),
        ...eventWrites(shop, paymentReversed, {
          userId: owner.id,
          reference,
          cause: booking.cause,
          amountPesewas,
        }),
        auditWrite(shop, actorId, `booked the reversal of payment ${reference}: ${parts}`, owner.id),
      ],
      receipt: { reference },
    });
  },
  readBack: (db, { reference }: Receipt) => ({
    payment: paymentNamed(db, reference),
    orders: ordersWhere(db, boughtWith(db, reference)),
  }),
  news: (after) => orderNews.of(after.orders),
});

export function planReversal(
  record: PaymentRecord,
  order: Order | undefined,
  balancePesewas: number,
  amountPesewas: number,
  allowDebt = false,
): ReversalPlan {
  const { payment } = record;
  const rejectsOrder = order !== undefined && isUntaken(order) && isWhollyReversed(payment, amountPesewas);
  const returnedPesewas = rejectsOrder ? order.pricePesewas - order.reversedPesewas : 0;
  const availablePesewas = reversibleOf(record, balancePesewas) + returnedPesewas;
  const split = splitReversal(amountPesewas, availablePesewas, allowDebt);
  const mayRecover = split.lostPesewas > 0 && order?.isRefunded === false && !rejectsOrder;
  return { ...split, rejectsOrder, mayRecover };
}

export function boughtWith(db: Database, reference: string): SQL {
  const bought = db
    .select({ reference: payments.orderReference })
    .from(payments)
    .where(eq(payments.reference, reference));
  return eq(orders.reference, bought);
}

/** `entered` is the refund that is due or, if none is, the total refunded. So a repeat books nothing. */
function amountToBook(record: PaymentRecord, entered: number): Result<number> {
  const { payment } = record;
  if (payment.creditedPesewas === 0) {
    return refuse("wrong_status", "Nothing was credited, so there is nothing to reverse.");
  }
  const due = dueReversal(record);
  if (due) {
    const other = `The refund to book is ${formatCedis(due.pesewas)}.`;
    return entered === due.pesewas ? ok(entered) : invalid("amount", other);
  }
  if (mayEnterTotal(record)) {
    const charged = payment.chargedAmount ?? 0;
    if (entered > charged) return invalid("amount", `Only ${describeAmount(payment, charged)} was paid.`);
    const rest = creditedPart(payment, entered - ownRefundedAmount(record)) - bookedReversalsOf(payment);
    if (rest > 0) return ok(rest);
  }
  return bookedReversalsOf(payment) > 0
    ? refuse("already_decided", "All that Paystack has sent back is already booked.")
    : refuse(
        "wrong_status",
        "Paystack has sent back none of what was credited, so there is nothing to book.",
      );
}

/** Whether this reversal takes back the rest of what the payer was credited, not counting the fee. */
function isWhollyReversed(payment: Payment, amountPesewas: number): boolean {
  return bookedReversalsOf(payment) + amountPesewas >= netCreditOf(payment);
}

/**
 * An order that is not rejected records the loss on its own row, so that a later refund repays that first. As
 * an order event, this also fails any refund of the order that was decided before it.
 */
function orderStep(order: Order, { rejectsOrder }: ReversalPlan, lostPesewas: number): Step {
  if (!rejectsOrder) {
    const reversedPesewas = Math.min(lostPesewas, order.pricePesewas);
    return { order, kind: "payment_reversed", change: { reversedPesewas, commissionPesewas: 0 } };
  }
  const reason = "Paystack sent its payment back.";
  return { order, kind: "rejected", change: { status: "rejected", reason, isRefunded: true }, note: reason };
}

function describePlan(
  payment: Payment,
  { takenBackPesewas, lostPesewas, owedPesewas, rejectsOrder }: ReversalPlan,
  feePesewas: number,
): string {
  const source = isGuests(payment) ? "what the guest was owed" : "the wallet";
  const rest =
    owedPesewas > 0 ? `${formatCedis(owedPesewas)} as a debt` : `${formatCedis(lostPesewas)} as a loss`;
  return [
    `${formatCedis(takenBackPesewas)} from ${source} and ${rest}`,
    feePesewas > 0 && `including ${formatCedis(feePesewas)} of the payment fee`,
    rejectsOrder && "after rejecting the order",
  ]
    .filter(Boolean)
    .join(", ");
}
