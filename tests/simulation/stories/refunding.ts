import type { User } from "#domain/people/accounts";
import { reversePayment } from "#domain/selling/checkout";
import { cancelOrder, moveOrder } from "#domain/selling/orders";
import type { World } from "../world";
import { promiseRefund } from "./buying";

/** Paystack sends a payment back, whole or in equal parts. Both admins book each part while its order is refunded. */
export async function refundCard(world: World, buyer: User, reference: string): Promise<void> {
  const { chance, clock } = world;
  const { paystack } = world.sandbox;
  const amount = Math.floor(paystack.transactions.get(reference).amount / (1 + chance.below(3)));

  async function book(admin: User): Promise<void> {
    await clock.sleep(chance.below(2000));
    const allowDebt = chance.oneIn(2);
    const booked = await world.request("card reversal", (shop, idempotencyKey) =>
      reversePayment(shop, admin, { reference, amount: amount / 100, allowDebt, idempotencyKey }),
    );
    if (booked.value?.status !== "reversed") return;
    world.diary.promises.push({ table: "payments", reference, fields: { status: "reversed" } });
  }
  async function endOrder(): Promise<void> {
    await clock.sleep(chance.below(3000));
    const [order] = world.sqlite.rows(
      "select orders.* from orders join payments on order_reference = orders.reference where payments.reference = ?",
      reference,
    );
    if (!order) return;
    const [admin, isForced] = [chance.pick(world.admins), chance.oneIn(2)];
    if (isForced) world.diary.forced.add(order.receiver);
    const ended = await world.request(
      isForced ? "forced rejection" : "cancellation",
      (shop, idempotencyKey) =>
        isForced
          ? moveOrder(shop, admin, order.reference, { status: "rejected", force: true, idempotencyKey })
          : cancelOrder(shop, buyer, order.reference, { idempotencyKey }),
    );
    if (ended.ok) promiseRefund(world, order.reference);
  }

  for (let left = paystack.transactions.get(reference).amount; left >= amount; left -= amount) {
    await paystack.startRefund(reference, { amount });
    await clock.sleep(chance.below(1000));
    await paystack.endRefund(reference, chance.oneIn(6) ? "failed" : "processed");
    await Promise.all([...world.admins.map(book), endOrder()]);
    if (chance.oneIn(3)) return;
  }
}
