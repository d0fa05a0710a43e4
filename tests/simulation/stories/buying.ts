import type { User } from "#domain/people/accounts";
import { cancelOrder, placeOrders } from "#domain/selling/orders";
import { DEMO_PRICES } from "../../../sandbox/demo/prices";
import { told } from "../model/diary";
import type { World } from "../world";

const priceColumn = { SuperAgent: 2, Agent: 3, Customer: 4 };

/** The smallest few of each network. */
export const bundles = (["MTN", "AirtelTigo", "Telecel"] as const).flatMap((network) =>
  DEMO_PRICES[network].slice(0, network === "MTN" ? 4 : 3).map((row) => ({ network, offer: row[0], row })),
);

export function pickBundle({ chance }: World) {
  const network = chance.pick(["MTN", "MTN", "AirtelTigo", "Telecel"]);
  return chance.pick(bundles.filter((bundle) => bundle.network === network));
}

export function priceFor(level: string, { row }): number {
  return row[priceColumn[level]];
}

export function newReceiver({ diary }: World): string {
  return diary.newPhone("024");
}

/** A bundle for a number that no other bundle goes to. */
export function newLine(world: World, buyer: User) {
  const [bundle, receiver] = [pickBundle(world), newReceiver(world)];
  world.diary.prices.set(receiver, priceFor(buyer.level, bundle));
  return { network: bundle.network, offer: bundle.offer, receiver };
}

export async function buy(world: World, buyer = world.chance.pick(world.buyers), size = 1): Promise<void> {
  const { chance, clock, diary } = world;
  const lines = Array.from({ length: size }, () => newLine(world, buyer));
  const placed = await world.request(size > 1 ? "lot" : "purchase", (shop, idempotencyKey) =>
    placeOrders(shop, buyer, { lines, idempotencyKey }),
  );
  diary.purchases.push({
    userId: buyer.id,
    receivers: lines.map((line) => line.receiver),
    told: told(placed),
  });
  if (!placed.ok) return;
  for (const { reference, receiver } of placed.value.orders) {
    diary.promises.push({ table: "orders", reference, fields: { receiver } });
  }
  if (!chance.oneIn(3)) return;

  // Soon enough to race the runner that is sending it.
  await clock.sleep(chance.below(1200));
  const { reference } = chance.pick(placed.value.orders);
  const cancelled = await world.request("cancellation", (shop, idempotencyKey) =>
    cancelOrder(shop, buyer, reference, { idempotencyKey }),
  );
  if (cancelled.ok) promiseRefund(world, reference);
}

export function buyLot(world: World): Promise<void> {
  return buy(world, undefined, 2 + world.chance.below(world.chance.oneIn(10) ? 30 : 5));
}

/** Purchases at once from one wallet, which often cannot pay for them all. */
export async function rush(world: World): Promise<void> {
  const buyer = world.chance.pick(world.buyers);
  await Promise.all(Array.from({ length: 2 + world.chance.below(6) }, () => buy(world, buyer)));
}

export function promiseRefund({ diary }: World, reference: string): void {
  diary.promises.push({ table: "orders", reference, fields: { is_refunded: 1 } });
}
