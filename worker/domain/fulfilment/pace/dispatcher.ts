import { logError, type Shop } from "#domain/kernel";
import { type Lane, nextRuns, slotsInRunner } from "#domain/kernel/outbox";
import { isPaced } from "./lanes";
import { maxCallsInFlight } from "./limits";
import type { PacerStatus } from "./pacer";

/** The objects that the dispatcher calls. None of them calls it, so no chain of calls can grow. */
export interface LaneObjects {
  status(supplier: Lane): Promise<PacerStatus>;
  /** Sets one of the lane's runners to work, and gives the number of tasks that it has room for. */
  offerWork(lane: Lane, runner: number): Promise<number>;
  /** Whether the lane's first runner is at work. */
  isWorking(lane: Lane): Promise<boolean>;
}

/** The shop's own jobs end in milliseconds and add work for other lanes, such as a new order's send. */
const shortestGapMs = 20;
/** The longest that work waits to be noticed while some lane is busy. */
const longestGapMs = 250;
/** An exhausted runner takes nothing more while its last calls end, so others stand in for it. */
const maxRunnersInLane = (2 * maxCallsInFlight) / slotsInRunner;

/** A lane's objects may be unreachable for a moment, as during a deploy. */
const retryAfterMs = 1000;

type LaneStatus = Omit<PacerStatus, "turns">;

/** Sets runners to work on what is due. It keeps looking while any is busy, since their jobs add more. */
export class Dispatcher {
  #busy = new Set<Lane>();
  /** Lanes that are not busy, but must be asked again even if they have no job due. */
  #waiting = new Set<Lane>();
  #gapMs = longestGapMs;

  constructor(private readonly objects: LaneObjects) {}

  /** Looks once, and gives the time at which to look again. There is none when the outbox is empty. */
  async dispatch(shop: Shop): Promise<number | undefined> {
    const runs = await nextRuns(shop);
    const due = new Set([...runs].flatMap(([lane, at]) => (at <= shop.now() ? [lane] : [])));
    const wasBusy = this.#busy;
    const lanes = [...new Set([...due, ...wasBusy, ...this.#waiting])];
    this.#busy = new Set();
    this.#waiting = new Set();

    const serveNext = async (): Promise<void> => {
      for (let lane = lanes.shift(); lane !== undefined; lane = lanes.shift()) {
        const { isBusy, askAgainAt } = await this.#serve(shop, lane, due.has(lane));
        if (isBusy) this.#busy.add(lane);
        else if (askAgainAt !== undefined || due.has(lane)) {
          if (askAgainAt !== undefined) this.#waiting.add(lane);
          runs.set(lane, Math.max(askAgainAt ?? 0, shop.now() + longestGapMs));
        }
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

  /** One lane's failure stops no other. */
  async #serve(shop: Shop, lane: Lane, isDue: boolean): Promise<LaneStatus> {
    try {
      if (isPaced(shop, lane)) return await this.#servePaced(lane);
      if (isDue) await this.objects.offerWork(lane, 0);
      return { isBusy: isDue || (await this.objects.isWorking(lane)), askAgainAt: undefined };
    } catch (error) {
      logError("Could not reach a lane's objects", error, { lane });
      return { isBusy: false, askAgainAt: shop.now() + retryAfterMs };
    }
  }

  async #servePaced(lane: Lane): Promise<LaneStatus> {
    const { turns, isBusy, askAgainAt } = await this.objects.status(lane);
    for (let [runner, room] = [0, 0]; room < turns && runner < maxRunnersInLane; runner++)
      room += await this.objects.offerWork(lane, runner);
    return { isBusy: isBusy || turns > 0, askAgainAt };
  }
}
