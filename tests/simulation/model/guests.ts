import type { World } from "../world";
import { boughtFromSuppliers } from "./bundles";
import type { GuestCheckout } from "./diary";
import { chargesOf, feeOn, isShops, promptsTo, refundsOf } from "./paystack";
import { grouped, type Move, must, mustMatch, total } from "./violation";

/** The one account that holds what all guests are owed. */
export const guestAccount = "guest";
/** Longer than a request for a refund takes to reach Paystack. */
const inFlightMs = 60_000;

/** An order in a store, and the commission that it must carry. */
export interface Sale {
  agentId: string;
  order: { reference: string; is_refunded: number };
  payment: string;
  pesewas: number;
  /** Neither was it refunded, nor did any of its payment go back. */
  stands: boolean;
}

/** Follows each guest's money from Paystack's books to its end, once work has drained. Returns the stores' sales. */
export function bookGuests(world: World, move: Move): Sale[] {
  const ordersFor = grouped(
    world.sqlite.rows("select * from orders where user_id = ?", guestAccount),
    "receiver",
  );
  const bundlesFor = grouped(boughtFromSuppliers(world), "receiver");
  return world.diary.guestCheckouts.flatMap((checkout) => {
    const { payerPhone, receivers, agentId, ownPrice } = checkout;
    const price = priceOf(world, checkout);
    const orders = receivers.flatMap(ordersFor);
    const standing = orders.filter((order) => !order.is_refunded);
    const payments = chargesOf(world, payerPhone).map((charge) => paymentOf(world, charge));
    const buyers = payments.filter(({ hasBought }) => hasBought);
    const evidence = { checkout, orders, payments };
    must(
      standing.length <= 1 && buyers.length === Math.min(orders.length, 1),
      "A guest's checkout buys once",
      evidence,
    );
    must(
      buyers.every(({ charge }) => charge.amount === price + feeOn(price)),
      "Only a payment in full buys",
      evidence,
    );
    const isPaidFor = payments.some(
      ({ charge, chargedBack }) => charge.amount === charge.requestedAmount && chargedBack === 0,
    );
    must(!isPaidFor || buyers.length === 1, "A guest who pays in full gets an order", evidence);

    for (const payment of payments) {
      const { charge, hasBought } = payment;
      const sold = hasBought ? standing.length * price : 0;
      const fee = hasBought ? feeOn(price) : 0;
      bookPayment(world, move, payment, charge.amount - fee - sold);
      move(guestAccount, "sales", sold);
      move(guestAccount, "fees", fee);
    }
    const [buyer] = buyers;
    if (!buyer) return [];
    const bundles = receivers.flatMap(bundlesFor).filter(({ status }) => status !== "failed");
    checkOneOutcome(world, receivers, bundles, buyer);
    if (!agentId) return [];
    const sale = { agentId, payment: buyer.charge.reference, pesewas: price - ownPrice };
    return orders.map((order) => ({ ...sale, order, stands: !order.is_refunded && buyer.chargedBack === 0 }));
  });
}

/** What every prompt of the checkout asked for, without the fee. */
function priceOf(world: World, checkout: GuestCheckout): number {
  const asked = promptsTo(world, checkout.payerPhone).map(({ transaction }) => transaction.requestedAmount);
  const price = checkout.prices.find((one) => asked.every((amount) => amount === one + feeOn(one)));
  must(price, "A guest is asked for the price at checkout and 3%", { checkout, asked });
  return price;
}

/** One charge, with all that has gone back to its payer. */
function paymentOf(world: World, charge) {
  const { sqlite, diary } = world;
  const [row] = sqlite.rows("select order_reference from payments where reference = ?", charge.reference);
  const processed = refundsOf(world, charge).filter(({ status }) => status === "processed");
  const settled = diary.settlements.filter((settlement) => {
    if (settlement.reference !== charge.reference) return false;
    const noted =
      "select 1 from guest_refunds where payment_reference = ? and note = ? and state in ('paid_by_hand', 'kept')";
    const times = sqlite.rows(noted, charge.reference, settlement.note).length;
    mustMatch(settlement, times);
    return times > 0;
  });
  const byHand = settled.filter(({ action }) => action === "by_hand");
  return {
    charge,
    hasBought: row.order_reference !== null,
    /** What the shop chose to send, and the latest time at which it could have known better. */
    refunds: [
      ...processed
        .filter(isShops)
        .map(({ amount, createdAt }) => ({ by: "card", pesewas: amount, decidedAt: createdAt - inFlightMs })),
      ...byHand.map(({ pesewas, begunAt }) => ({ by: "momo", pesewas, decidedAt: begunAt })),
    ],
    chargedBack: total(processed, (refund) => (isShops(refund) ? 0 : refund.amount)),
    /** An admin found that the bundle had arrived after all. */
    kept: total(settled, ({ action, pesewas }) => (action === "keep" ? pesewas : 0)),
  };
}

/** `due` is what the payer got nothing for. Whatever went back beyond it is the shop's loss. */
function bookPayment(world: World, move: Move, payment: ReturnType<typeof paymentOf>, due: number): void {
  const { charge, refunds, chargedBack, kept } = payment;
  const evidence = { ...payment, due };
  must(refunds.length + Math.sign(kept) <= 1, "A guest's money goes back once", evidence);
  const toldAt = world.diary.chargebacks.get(charge.reference);
  for (const { by, pesewas, decidedAt } of refunds) {
    const knownBack = toldAt <= decidedAt ? chargedBack : 0;
    // A chargeback of what a refund under way had left, which is the fee, takes nothing from that refund.
    const limit = knownBack <= feeOn(due) ? due : due - knownBack;
    must(pesewas <= limit, "No more goes back to a guest than is owed", evidence);
    move(guestAccount, by, pesewas);
  }
  const rest = due - chargedBack - kept - total(refunds, ({ pesewas }) => pesewas);
  const [open] = world.sqlite.rows(
    "select amount_pesewas - reversed_pesewas as owed from guest_refunds where payment_reference = ? and state = 'offered'",
    charge.reference,
  );
  must((open?.owed ?? 0) === Math.max(rest, 0), "A guest gets the bundle, the money or an offer of it", {
    ...evidence,
    open,
  });
  move("card", guestAccount, charge.amount - chargedBack);
  move(guestAccount, "adjustments", kept);
  move("losses", guestAccount, Math.max(-rest, 0));
}

/** Over all the numbers that a checkout was sent to. Force alone is no excuse here, since a guest's refund can wait. */
function checkOneOutcome({ diary }: World, receivers: string[], bundles, { charge, refunds }): void {
  const byHand = diary.sentByHand
    .filter((receiver) => receivers.includes(receiver))
    .map((receiver) => ({ receiver }));
  // The shop must take an admin's word that a bundle is missing, which a call on its way can overtake.
  const unexcused = [...bundles, ...byHand].filter(
    ({ reference, receiver }) => !diary.foundMissing.has(reference) && !diary.foundUndelivered.has(receiver),
  );
  must(unexcused.length + refunds.length <= 1, "A guest gets one bundle or the money, never both", {
    charge,
    unexcused,
    refunds,
  });
}
