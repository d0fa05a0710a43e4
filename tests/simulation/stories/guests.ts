import {
  correctGuestOrder,
  promptAgain,
  startGuestCheckout,
  submitGuestCode,
  takeGuestRefund,
  trackGuestOrder,
} from "#domain/selling/guests";
import { moveOrder, refundOrder } from "#domain/selling/orders";
import type { GuestCheckout } from "../model/diary";
import { chargesOf } from "../model/paystack";
import type { World } from "../world";
import { newReceiver, pickBundle, priceFor, promiseRefund } from "./buying";
import { withdraw } from "./earnings";
import { chargeBack, settleRefund } from "./guest-refunds";
import { answerPrompts, newPayer } from "./prompts";
import { pricesSince, type Store } from "./stores";

/** On the shop's own page or in a store, from the checkout to whatever becomes of the money. */
export async function buyAsGuest(world: World): Promise<void> {
  const { chance, clock, diary } = world;
  const store = chance.oneIn(5) ? undefined : chance.pick(world.stores);
  const bundle = pickBundle(world);
  const { network, offer } = bundle;
  const [receiver, payerPhone] = [newReceiver(world), newPayer(world)];
  const ownPrice = priceFor(store?.agent.level ?? "Customer", bundle);
  const checkout: GuestCheckout = {
    payerPhone,
    receivers: [receiver],
    agentId: store?.agent.id,
    ownPrice,
    prices: [ownPrice],
  };
  diary.guestCheckouts.push(checkout);
  const settledEdits = store?.settledEdits;
  const started = await world.request(
    store ? "checkout in a store" : "checkout as a guest",
    (shop, idempotencyKey) =>
      startGuestCheckout(shop, { network, offer, receiver, payerPhone, store: store?.slug, idempotencyKey }),
  );
  if (store) checkout.prices = pricesSince(store, settledEdits, ownPrice);
  if (!started.ok) return;

  const { token } = started.value;
  await answerPrompts(world, payerPhone, {
    poll: (shop) => trackGuestOrder(shop, token),
    promptAgain: (shop) => promptAgain(shop, token),
    submitCode: (shop, code) => submitGuestCode(shop, token, code),
  });
  const charges = chargesOf(world, payerPhone);
  if (charges.length === 0) return;
  const isDisputedEarly = chance.oneIn(10);
  await Promise.all([
    isDisputedEarly && clock.sleep(chance.below(8000)).then(() => chargeBack(world, chance.pick(charges))),
    followOrder(world, checkout, token, store),
  ]);
  if (!isDisputedEarly && chance.oneIn(6)) await chargeBack(world, chance.pick(charges));
}

/** The checkout's latest order is rejected, or is delivered and earns its agent something, or never arrives. */
async function followOrder(
  world: World,
  checkout: GuestCheckout,
  token: string,
  store?: Store,
): Promise<void> {
  const { chance, clock, sqlite } = world;
  const order = () => sqlite.rows("select * from orders where receiver = ?", checkout.receivers.at(-1))[0];
  if (!(await clock.until(order, 60_000))) return;
  if (chance.oneIn(3)) await rejectOrder(world, order());
  await clock.until(() => order().is_refunded || order().status === "completed", 60_000);
  if (!order().is_refunded && order().status === "completed") {
    if (store && chance.oneIn(2)) await clock.sleep(chance.below(20_000)).then(() => withdraw(world, store));
    if (chance.oneIn(5)) await refundUndelivered(world, order());
  }
  if (!order().is_refunded) return;

  const [{ reference }] = sqlite.rows(
    "select reference from payments where order_reference = ?",
    order().reference,
  );
  const isHeld = sqlite.rows(
    "select 1 from guest_refunds where reference = ? and state = 'held'",
    order().reference,
  )[0];
  if (isHeld) await clock.sleep(chance.below(10_000)).then(() => settleRefund(world, reference));
  // Both admins may settle it just as the guest chooses.
  const admins = chance.oneIn(3) ? world.admins : [];
  const [isCorrected] = await Promise.all([
    choose(world, checkout, token),
    ...admins.map((admin) => settleRefund(world, reference, admin)),
  ]);
  if (isCorrected) await followOrder(world, checkout, token, store);
}

async function rejectOrder(world: World, { reference, receiver }): Promise<void> {
  const { chance, diary } = world;
  const [admin, force] = [chance.pick(world.admins), chance.oneIn(2)];
  if (force) diary.forced.add(receiver);
  const rejected = await world.request(force ? "forced rejection" : "rejection", (shop, idempotencyKey) =>
    moveOrder(shop, admin, reference, { status: "rejected", force, idempotencyKey }),
  );
  if (rejected.ok) promiseRefund(world, reference);
}

/** The supplier goes back on "delivered", and an admin refunds the guest who complains. */
async function refundUndelivered(world: World, { reference, receiver, supplier }): Promise<void> {
  const { chance, clock, diary } = world;
  const book = world.sandbox[supplier];
  const bought = book?.bought.find((one) => one.receiver === receiver && one.status === "completed");
  if (!bought || diary.sentByHand.includes(receiver)) return;
  diary.takenBack.add(receiver);
  clock.detach(book.setStatus(bought, "failed"));
  const admin = chance.pick(world.admins);
  const refunded = await world.request("refund", (shop, idempotencyKey) =>
    refundOrder(shop, admin, reference, { reason: "It never arrived.", idempotencyKey }),
  );
  if (refunded.ok) promiseRefund(world, reference);
}

/** The guest takes the refund, corrects the number, does both from two tabs, or waits. True if it was corrected. */
async function choose(world: World, checkout: GuestCheckout, token: string): Promise<boolean> {
  const { chance, clock } = world;
  const shown = await world.request("poll", (shop) => trackGuestOrder(shop, token));
  const [refund] = shown.value.refunds;
  const take = () => world.request("guest's refund taken", (shop) => takeGuestRefund(shop, token));
  const correct = () => {
    const receiver = newReceiver(world);
    checkout.receivers.push(receiver);
    return world.request("guest's number corrected", (shop) =>
      correctGuestOrder(shop, token, { receiver, refund: refund?.reference }),
    );
  };
  const choice = chance.pick(["take", "take", "correct", "both", "wait"]);
  const [corrected] = await Promise.all([
    (choice === "correct" || choice === "both") && correct(),
    (choice === "take" || choice === "both") && clock.sleep(chance.below(400)).then(take),
  ]);
  return corrected.ok === true;
}
