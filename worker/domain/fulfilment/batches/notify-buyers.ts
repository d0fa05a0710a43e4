import type { Shop, Write } from "#domain/kernel";
import { defineJob, done, handle, jobWrites } from "#domain/kernel/outbox";
import { notifyBuyers, type Order } from "#domain/selling/orders";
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

/** Each buyer takes a call to their wallet's object, and one request may make only so many calls. */
export const walletsAtOnce = 200;
/** The delay between parts. It puts each in a run of its own, with its own allowance of calls. */
export const gapMs = 1000;

/** Updates the open pages of a batch's first `walletsAtOnce` buyers. */
export function notifyFirstBuyers(shop: Shop, reference: string): Promise<void> {
  return notifyPart(shop, reference, 0);
}

/** The jobs that update the other buyers' pages. `all` is every order in the batch. */
export function notifyOtherBuyersWrites(shop: Shop, reference: string, all: readonly Order[]): Write[] {
  const parts = Math.ceil(new Set(all.map(({ userId }) => userId)).size / walletsAtOnce);
  const later = Array.from({ length: parts - 1 }, (_, index) => index + 1);
  return later.flatMap((part) => jobWrites(shop, tellBuyersJob, [{ reference, part }], part * gapMs));
}

export const tellBatchBuyers = handle(tellBuyersJob, async (shop, { reference, part }) => {
  await notifyPart(shop, reference, part);
  return done;
});

async function notifyPart(shop: Shop, reference: string, part: number): Promise<void> {
  const found = await readBatch(shop.db, reference);
  if (!found.ok) return;
  const all = found.value.items.map(({ order }) => order);
  const byBuyer = [...groupBy(all, (order) => order.userId).values()];
  await notifyBuyers(shop, byBuyer.slice(part * walletsAtOnce, (part + 1) * walletsAtOnce).flat());
}
