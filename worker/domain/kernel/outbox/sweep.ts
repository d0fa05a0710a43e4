import type { Shop } from "../shop";
import { workPause } from "./work-pause";

/** One sweep's failure stops no other. The runners are woken last, for whatever was stranded or added. */
export async function sweep(shop: Shop): Promise<void> {
  if ((await workPause.load(shop.db)).isPaused) return;
  const outcomes = await Promise.allSettled(shop.registry.sweeps.map((work) => work(shop)));
  await shop.wakeRunners();
  const errors = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  if (errors.length > 0) throw new AggregateError(errors, `Scheduled work failed: ${errors.join("; ")}`);
}
