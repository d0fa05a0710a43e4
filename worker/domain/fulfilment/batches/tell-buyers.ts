// Telling a buyer is a call to their wallet's object, and one request may make only so many calls.

import type { Write } from "#domain/kernel/database/transaction";
import { jobWrites } from "#domain/kernel/outbox/enqueue";
import { defineJob, done, handle } from "#domain/kernel/outbox/job";
import type { Shop } from "#domain/kernel/shop";
import { tellBuyers } from "#domain/selling/orders/advance-orders";
import type { Order } from "#domain/selling/orders/order";
import { groupBy } from "#values/group-by";
import { readBatch } from "./batch";

const tellBuyersJob = defineJob<{ reference: string; part: number }>("tell_batch_buyers", {
  lane: "shop",
  encode: ({ reference, part }) => ({ subject: `${reference}/${part}` }),
  decode({ subject }) {
    const [reference = "", part] = subject.split("/");
    return { reference, part: Number(part) };
  },
});

export const walletsAtOnce = 200;
/** Keeps the parts out of each other's run, and so out of each other's allowance of calls. */
export const gapMs = 1000;

/** Tells the open pages of a batch's first buyers how their orders stand. */
export function tellFirstBuyers(shop: Shop, reference: string): Promise<void> {
  return tellPart(shop, reference, 0);
}

/** The jobs that tell the rest, given all of the batch's orders. */
export function tellOtherBuyers(shop: Shop, reference: string, all: readonly Order[]): Write[] {
  const parts = Math.ceil(new Set(all.map(({ userId }) => userId)).size / walletsAtOnce);
  const later = Array.from({ length: parts - 1 }, (_, place) => place + 1);
  return later.flatMap((part) => jobWrites(shop, tellBuyersJob, [{ reference, part }], part * gapMs));
}

export const tellBatchBuyers = handle(tellBuyersJob, async (shop, { reference, part }) => {
  await tellPart(shop, reference, part);
  return done;
});

async function tellPart(shop: Shop, reference: string, part: number): Promise<void> {
  const found = await readBatch(shop.db, reference);
  if (!found.ok) return;
  const all = found.value.items.map(({ order }) => order);
  const byBuyer = [...groupBy(all, (order) => order.userId).values()];
  await tellBuyers(shop, byBuyer.slice(part * walletsAtOnce, (part + 1) * walletsAtOnce).flat());
}
