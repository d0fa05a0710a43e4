import { getPaymentDetails, reversePayment, settleGuestRefund } from "#domain/selling/checkout";
import { boughtFromSuppliers } from "../model/bundles";
import { told } from "../model/diary";
import { isShops, refundsOf } from "../model/paystack";
import { total } from "../model/violation";
import type { World } from "../world";

/** Money goes back without the shop asking: the payer disputes it, or the owner refunds it in Paystack's dashboard. */
export async function chargeBack(world: World, charge): Promise<void> {
  const { chance, clock, diary } = world;
  const { paystack } = world.sandbox;
  const { reference } = charge;
  const left = () =>
    charge.amount -
    total(refundsOf(world, charge), ({ status, amount }) => (status === "failed" ? 0 : amount));
  const price = Math.round(charge.requestedAmount / 1.03);
  const amount = Math.min(left(), chance.pick([charge.amount, charge.amount, price, Math.floor(price / 2)]));
  if (amount === 0) return;
  if (chance.oneIn(4)) await paystack.refund(reference, { amount });
  else {
    await paystack.dispute(reference, { amount });
    await clock.sleep(chance.below(10_000));
    const isAccepted = amount <= left() && !chance.oneIn(5);
    await paystack.resolve(reference, isAccepted ? "merchant-accepted" : "declined");
    if (!isAccepted) return;
  }
  diary.chargebacks.set(reference, clock.now);
  await Promise.all(world.admins.map(() => chance.oneIn(2) && bookReversal(world, reference)));
}

/** An admin books what the payment's page says has gone back. */
export async function bookReversal(world: World, reference: string): Promise<void> {
  const admin = world.chance.pick(world.admins);
  const due = (await world.inWorker((shop) => getPaymentDetails(shop, admin, reference)))?.value.due;
  if (!due) return;
  await world.request("reversal of a guest's payment", (shop, idempotencyKey) =>
    reversePayment(shop, admin, { reference, amount: due.pesewas / 100, idempotencyKey }),
  );
}

/** An admin does one of the things that the payment's page offers, if it is true. */
export async function settleRefund(
  world: World,
  reference: string,
  admin = world.chance.pick(world.admins),
): Promise<void> {
  const { chance, clock, diary } = world;
  const choices = (await world.inWorker((shop) => getPaymentDetails(shop, admin, reference)))?.value
    .guestChoices;
  const [order] = world.sqlite.rows(
    "select receiver from orders join payments on order_reference = orders.reference where payments.reference = ?",
    reference,
  );
  const truths = truthsAbout(world, reference, order?.receiver);
  const action = chance.pick(choices?.actions.filter((one) => truths[one]) ?? []);
  if (!action) return;
  if (action === "offer") diary.foundUndelivered.add(order.receiver);
  const [pesewas, note, begunAt] = [choices.amountPesewas, `Settlement ${world.operations}`, clock.now];
  const settled = await world.request(`guest's refund: ${action}`, (shop, idempotencyKey) =>
    settleGuestRefund(shop, admin, reference, { action, note, amount: pesewas / 100, idempotencyKey }),
  );
  if (action === "by_hand" || action === "keep")
    diary.settlements.push({ reference, action, pesewas, note, begunAt, told: told(settled) });
}

/** Whether an admin who looks at the suppliers' and Paystack's dashboards could choose each action. */
function truthsAbout(world: World, reference: string, receiver: string | undefined): Record<string, boolean> {
  const bundles = boughtFromSuppliers(world).filter(
    (one) => one.receiver === receiver && one.status !== "failed",
  );
  const isSentByHand = world.diary.sentByHand.includes(receiver);
  const charge = world.sandbox.paystack.transactions.get(reference);
  const refunds = refundsOf(world, charge).filter((one) => isShops(one) && one.status !== "failed");
  return {
    send: true,
    by_hand: true,
    offer: bundles.length === 0 && !isSentByHand,
    keep: isSentByHand || bundles.some(({ status }) => status === "completed"),
    found_paid: refunds.some(({ status }) => status === "processed"),
    found_none: refunds.length === 0,
  };
}
