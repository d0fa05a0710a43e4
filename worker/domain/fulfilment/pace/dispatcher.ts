import { logError, type Shop } from "#domain/kernel";
import { type Lane, nextRuns, slotsInRunner } from "#domain/kernel/outbox";
import { isPaced } from "./lanes";
import { maxCallsInFlight } from "./limits";
import type { Demand } from "./pacer";

/** The objects that the dispatcher calls. None of them calls it, so no chain of calls can grow. */
export interface Crew {
  demand(supplier: Lane): Promise<Demand>;
  /** Sets one of the lane's runners to work, and gives the number of tasks that it has room for. */
  offerWork(lane: Lane, runner: number): Promise<number>;
  /** Whether the lane's first runner is at work. */
  isWorking(lane: Lane): Promise<boolean>;
}

/** The shop's own jobs end in milliseconds and add work for other lanes, such as a new order's send. */
const shortestGapMs = 20;
/** The longest that work waits to be noticed while some lane is busy. */
export const longestGapMs = 250;
/** A runner that is spent takes nothing more while its last calls end, so others stand in for it. */
const maxRunnersInLane = (2 * maxCallsInFlight) / slotsInRunner;

/** Sets runners to work on what is due. It keeps looking while any is busy, since their jobs add more. */
export class Dispatcher {
  #busy = new Set<Lane>();
  #gapMs = longestGapMs;

  constructor(private readonly crew: Crew) {}

  /** Looks once, and gives the time at which to look again. There is none when the outbox is empty. */
  async dispatch(shop: Shop): Promise<number | undefined> {
    const runs = await nextRuns(shop);
    const due = new Set([...runs].flatMap(([lane, at]) => (at <= shop.now() ? [lane] : [])));
    const wasBusy = this.#busy;
    const lanes = [...new Set([...due, ...wasBusy])];
    this.#busy = new Set();

    const serveNext = async (): Promise<void> => {
      for (let lane = lanes.shift(); lane !== undefined; lane = lanes.shift()) {
        const restUntil = await this.#serve(shop, lane, due.has(lane));
        if (restUntil === "busy") this.#busy.add(lane);
        else if (due.has(lane)) runs.set(lane, Math.max(restUntil, shop.now() + longestGapMs));
      }
    };
    await Promise.all(Array.from({ length: slotsInRunner }, serveNext));

    const hasShopStarted = this.#busy.has("shop") && !wasBusy.has("shop");
    this.#gapMs = hasShopStarted ? shortestGapMs : Math.min(2 * this.#gapMs, longestGapMs);
    // A lane that has just gone idle may have added a job after the outbox was read.
    const soon = this.#busy.size + wasBusy.size > 0 ? [shop.now() + this.#gapMs] : [];
    const times = [...soon, ...[...runs].flatMap(([lane, at]) => (this.#busy.has(lane) ? [] : [at]))];
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  /** Gives "busy", or the time before which the lane can do nothing. One lane's failure stops no other. */
  async #serve(shop: Shop, lane: Lane, isDue: boolean): Promise<"busy" | number> {
    try {
      if (isPaced(shop, lane)) return await this.#servePaced(lane);
      if (isDue) await this.crew.offerWork(lane, 0);
      return isDue || (await this.crew.isWorking(lane)) ? "busy" : 0;
    } catch (error) {
      logError("Could not reach a lane's objects", error, { lane });
      return shop.now() + 1000;
    }
  }

  async #servePaced(lane: Lane): Promise<"busy" | number> {
    const { turns, isBusy, restUntil } = await this.crew.demand(lane);
    for (let [runner, room] = [0, 0]; room < turns && runner < maxRunnersInLane; runner++)
      room += await this.crew.offerWork(lane, runner);
    return isBusy || turns > 0 ? "busy" : restUntil;
  }
}
