import { desc, eq } from "drizzle-orm";
import { type Database, type RowsOf, read, type Shop } from "#domain/kernel";
import {
  type Change,
  defineCommand,
  restoreStop,
  runCommand,
  stoppedAfterRestore,
} from "#domain/money/wallet";
import { anyCustomer, catalogQuery, toCatalog } from "#domain/selling/catalog";
import { openingHours, refuseIfClosed } from "#domain/selling/hours";
import {
  describeOrder,
  newLot,
  orderNews,
  orders,
  ordersWhere,
  type PricedLine,
  priceLine,
} from "#domain/selling/orders";
import { only } from "#values/assert";
import { guestAccountId } from "#values/guests";
import { formatPhone, parsePhone } from "#values/phone";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { paymentWrites } from "../change-payment";
import { type PaymentRecord, toRecord } from "../history";
import type { Payment } from "../payment";
import { boughtWith } from "../reverse-payment";
import { notOffered } from "./choose";
import { refundFacts } from "./facts";
import { maxCorrections } from "./guest-refund";
import { lookUpGuestRefund } from "./look-up";
import { moveTo } from "./move";
import { obstacleOf } from "./obstacle";
import { guestRefunds } from "./tables";

export interface NumberCorrection {
  receiver: string;
  /** The reference of the refund that the guest saw, so that a stale form cannot spend a later one. */
  refund?: string | undefined;
}

type Input = NumberCorrection & { reference: string };
type Facts = RowsOf<ReturnType<typeof correctionFacts>>;

/**
 * Sends the bundle to another number, paid for by the refund that is on offer. The caller has checked the
 * guest's link. A repeat places no second order.
 */
export async function chooseCorrection(
  shop: Shop,
  payment: Payment,
  typed: NumberCorrection,
): Promise<Result<unknown>> {
  const receiver = parsePhone(typed.receiver, "receiver");
  if (!receiver.ok) return receiver;
  const { reference } = payment;
  const facts = await read(shop.db, correctionFacts(shop.db, reference));
  const input = {
    reference,
    receiver: receiver.value,
    refund: typed.refund || facts.guestRefund[0]?.reference,
  };
  // Tried here first, so that neither a refusal nor a repeat costs a call to Paystack.
  const planned = planCorrection(shop, facts, input);
  if (!planned.ok || planned.value === null) return planned;
  // After a restore or a lost webhook, only Paystack knows that this money has gone back already.
  const checked = await lookUpGuestRefund(shop, payment);
  if (!checked.ok) {
    return refuse(
      "card_unavailable",
      "We cannot reach Paystack just now. Nothing has changed, so please try again.",
    );
  }
  const done = await runCommand(shop, correctGuestOrderCommand, {
    userId: guestAccountId,
    actorId: null,
    input,
  });
  if (done.ok) await shop.wakeRunners();
  return done;
}

export const correctGuestOrderCommand = defineCommand({
  kind: "correct_guest_order",
  reads: (db, { reference }: Input) => correctionFacts(db, reference),
  decide(shop, { owner, input }, facts): Result<Change<{ lot: string }>> {
    const planned = planCorrection(shop, facts, input);
    if (!planned.ok) return planned;
    const line = planned.value;
    if (!line)
      return ok({ transfers: [], writes: [], receipt: { lot: only(facts.orders, "the order").lot } });
    const record = toRecord(facts);
    const lot = newLot(shop, owner, [line]);
    const replacementReference = lot.receipt.lot;
    const detail = `The guest corrected the number to ${line.receiver}, so order ${replacementReference} replaces ${input.refund}.`;
    const change = {
      ...moveTo(shop, record, "corrected", detail, { replacementReference }),
      fields: { orderReference: replacementReference, description: describeOrder(line) },
    };
    return ok({ ...lot, writes: [...lot.writes, ...paymentWrites(shop, null, record, change)] });
  },
  readBack: (db, { lot }: { lot: string }) => ({ orders: ordersWhere(db, eq(orders.lot, lot)) }),
  news: (after) => orderNews.of(after.orders),
});

function correctionFacts(db: Database, reference: string) {
  return {
    ...refundFacts(db, reference),
    orders: ordersWhere(db, boughtWith(db, reference)),
    corrections: db
      .select({ reference: guestRefunds.reference, receiver: orders.receiver })
      .from(guestRefunds)
      .innerJoin(orders, eq(orders.reference, guestRefunds.replacementReference))
      .where(eq(guestRefunds.paymentReference, reference))
      .orderBy(desc(guestRefunds.id)),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  };
}

/** The same bundle, at the price that was paid, for the same payer, store and commission. Null for a repeat. */
function planCorrection(shop: Shop, facts: Facts, { receiver, refund }: Input): Result<PricedLine | null> {
  const earlier = facts.corrections.find(({ reference }) => !refund || reference === refund);
  if (earlier) {
    const other = `This order was already sent to ${formatPhone(earlier.receiver)} instead.`;
    return earlier.receiver === receiver ? ok(null) : refuse("already_decided", other);
  }
  const refusal = refuseCorrection(toRecord(facts), refund);
  if (refusal) return refusal;
  if (restoreStop.from(facts.stop).isStopped) return stoppedAfterRestore;
  const stillOffered = "You can try again later, or take the refund.";
  const closed = refuseIfClosed(openingHours.from(facts.hours), shop.now());
  if (closed) return refuse(closed.code, `${closed.message} ${stillOffered}`);
  const { network, offer, pricePesewas, payerPhone, storeId, commissionPesewas } = only(
    facts.orders,
    "the order",
  );
  const onSale = priceLine(toCatalog(facts.catalog), anyCustomer, { network, offer, receiver });
  if (!onSale.ok) return refuse("out_of_stock", `This bundle is not on sale just now. ${stillOffered}`);
  return ok({ ...onSale.value, pricePesewas, payerPhone, storeId, commissionPesewas });
}

function refuseCorrection(record: PaymentRecord, seen: string | undefined): Refusal | undefined {
  const row = record.guestRefund;
  if (row?.state !== "offered") return notOffered(row);
  if (row.orderReference !== seen) return notOffered(undefined);
  if (row.reversedPesewas > 0 || obstacleOf(record)) {
    const why = "This payment is disputed, or Paystack is sending some of it back to you";
    return refuse("wrong_status", `${why}, so it cannot pay for another bundle.`);
  }
  return row.corrections < maxCorrections
    ? undefined
    : refuse("wrong_status", `We have tried this order ${maxCorrections + 1} times. Please take the refund.`);
}
