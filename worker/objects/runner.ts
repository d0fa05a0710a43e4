import { DurableObject } from "cloudflare:workers";
import {
  Dispatcher,
  type EndedTurn,
  laneSlots,
  Pacer,
  type PacerStatus,
  type Turn,
} from "#domain/fulfilment/pace";
import { inLogScope, logError, type Shop } from "#domain/kernel";
import { type JobHandler, type Lane, type Slots, slotsInRunner } from "#domain/kernel/outbox";
import { runnersShop } from "./runners-shop";
import { type ObjectBindings, pacerOf, runnerOf } from "./stubs";

/** After a run that failed, as when D1 is down or overloaded. */
export const retryAfterMs = 2000;
/** An alarm this late may never fire, so it is set again. */
const overdueAfterMs = 10_000;

/**
 * Each object has one of three roles, and calls only those after it: the dispatcher, a lane's runner, or a
 * supplier's pacer. Calls that went back would add up to production's depth of 16. They store nothing but a
 * role and an alarm: the jobs are in D1, and the sweep wakes the dispatcher every minute.
 */
export abstract class RunnerObject<Env extends ObjectBindings = ObjectBindings> extends DurableObject<Env> {
  protected abstract readonly getShop: () => Promise<Shop>;
  protected abstract readonly handlers: JobHandler[];
  readonly #dispatcher = new Dispatcher({
    status: (supplier) => pacerOf(this.env, supplier).status(supplier),
    offerWork: (lane, runner) => runnerOf(this.env, lane, runner).offerWork(lane),
    isWorking: (lane) => runnerOf(this.env, lane).isWorking(),
  });
  #latestWakeAt = 0;
  #retryAt = 0;
  #slots: Slots | undefined;
  #pacer: Pacer | undefined;

  /** Schedules a run of the `dispatcher`, or of a lane, no later than `at`. A burst of calls shares one run. */
  async wake(role: Lane, at: number): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get("role")) storage.kv.put("role", role);
    this.#latestWakeAt = Math.max(this.#latestWakeAt, at);
    await this.#runBy(at);
  }

  /** Of a runner. Gives the number of tasks that it has room for. */
  async offerWork(lane: Lane): Promise<number> {
    if (this.#slots) return this.#slots.offerWork();
    await this.wake(lane, Date.now());
    return slotsInRunner;
  }

  /** Of a runner. */
  async isWorking(): Promise<boolean> {
    if (this.#slots) return true;
    // An alarm for later is no sign of work: release 0.1.0 sets one for the lane's next job.
    const alarm = await this.ctx.storage.getAlarm();
    return alarm !== null && alarm <= Date.now();
  }

  /** Of a pacer. */
  async status(supplier: Lane): Promise<PacerStatus> {
    this.#pacer ??= new Pacer(supplier);
    return this.#pacer.status(await this.getShop());
  }

  /** Of a pacer. One that has just started has no turns until the dispatcher has had it read D1. */
  async exchange(ended: EndedTurn[], count: number): Promise<Turn[]> {
    return this.#pacer?.exchange(await this.getShop(), ended, count) ?? [];
  }

  /** It never throws: Cloudflare would retry it at gaps of up to a minute, and only six times. */
  override alarm(): Promise<void> {
    const role = this.ctx.storage.kv.get<Lane>("role") ?? "dispatcher";
    return inLogScope({ route: "runner" }, async () => {
      try {
        await (role === "dispatcher" ? this.#dispatch() : this.#work(role));
      } catch (error) {
        logError("A runner failed", error, { role });
        this.#retryAt = Date.now() + retryAfterMs;
        // A lane's runner is offered work again for as long as any is due.
        if (role === "dispatcher") await this.ctx.storage.setAlarm(this.#retryAt);
      }
    });
  }

  async #dispatch(): Promise<void> {
    // A caller that asked for a later run counts on it for commits that this one is too early to see.
    if (this.#latestWakeAt > Date.now()) await this.ctx.storage.setAlarm(this.#latestWakeAt);
    const nextAt = await this.#dispatcher.dispatch(await this.getShop());
    if (nextAt !== undefined) await this.#runBy(nextAt);
  }

  async #work(lane: Lane): Promise<void> {
    const calls = { made: 0 };
    const exchange = (ended: EndedTurn[], count: number): Promise<Turn[]> => {
      calls.made++;
      return pacerOf(this.env, lane).exchange(ended, count);
    };
    const getShop = runnersShop(this.getShop, () => calls.made++);
    const slots = await laneSlots(getShop, this.handlers, lane, exchange, () => calls.made);
    this.#slots = slots;
    try {
      await slots.run();
    } finally {
      this.#slots = undefined;
    }
    if (slots.isExhausted) await this.#runBy(Date.now());
  }

  /** Brings the alarm forward. Inside a running alarm, `getAlarm` gives null until the next is set. */
  async #runBy(wantedAt: number): Promise<void> {
    const at = Math.max(wantedAt, this.#retryAt);
    const alarm = await this.ctx.storage.getAlarm();
    if (alarm === null || alarm > at || alarm < Date.now() - overdueAfterMs)
      await this.ctx.storage.setAlarm(at);
  }
}
