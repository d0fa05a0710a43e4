import { supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { dueJobs, type JobHandler, type Lane, Slots, slotsInRunner } from "#domain/kernel/outbox";
import { Pacer } from "./pacer";
import { pacedTasks } from "./take-turns";
import type { Exchange } from "./turn";

/** A connected supplier's lane has a pacer and several runners. Any other has one runner. */
export function isPaced(shop: Shop, lane: Lane): boolean {
  return supplierOf(shop, lane) !== undefined;
}

/**
 * One invocation's work in a lane. Only a paced lane uses `exchange`. Each task gets the latest shop, so that a
 * new key is used at once.
 */
export async function laneSlots(
  getShop: () => Promise<Shop>,
  handlers: readonly JobHandler[],
  lane: Lane,
  exchange: Exchange,
  callsMade?: () => number,
): Promise<Slots> {
  const shop = await getShop();
  const source = isPaced(shop, lane)
    ? pacedTasks(getShop, handlers, lane, exchange)
    : dueJobs(getShop, handlers, lane);
  return new Slots(shop.now, source, callsMade);
}

/** Pacers and runners in this process, for the demo's history and for tests, which have no objects. */
export class LocalLanes {
  readonly #pacers = new Map<Lane, Pacer>();

  constructor(private readonly handlers: readonly JobHandler[]) {}

  /** Runs the lane until nothing more may start at this time. Gives how many jobs and turns that was. */
  async run(shop: Shop, lane: Lane): Promise<number> {
    const pacer = this.#pacers.get(lane) ?? new Pacer(lane);
    this.#pacers.set(lane, pacer);
    const exchange: Exchange = async (ended, count) => pacer.exchange(shop, ended, count);
    for (let total = 0; ; ) {
      const length = isPaced(shop, lane) ? Math.ceil((await pacer.status(shop)).turns / slotsInRunner) : 1;
      const runners = Array.from({ length }, async () =>
        (await laneSlots(async () => shop, this.handlers, lane, exchange)).run(),
      );
      const count = (await Promise.all(runners)).reduce((sum, tasks) => sum + tasks, 0);
      if (count === 0) return total;
      total += count;
    }
  }
}
