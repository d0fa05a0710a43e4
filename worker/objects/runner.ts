import { DurableObject } from "cloudflare:workers";
import {
  type Demand,
  Dispatcher,
  type EndedTurn,
  laneSlots,
  Pacer,
  type Turn,
} from "#domain/fulfilment/pace";
import { inLogScope, type Shop } from "#domain/kernel";
import { type JobHandler, type Lane, type Slots, slotsInRunner } from "#domain/kernel/outbox";
import { runnersShop } from "./runners-shop";
import { type ObjectBindings, pacerOf, runnerOf } from "./stubs";

/**
 * Each object has one of three roles, and calls only those after it: the dispatcher, a lane's runner, or a
 * supplier's pacer. Calls that went back would add up to production's depth of 16. They store nothing but a
 * role and an alarm: the jobs are in D1, and the sweep wakes the dispatcher every minute.
 */
export abstract class RunnerObject<Env extends ObjectBindings = ObjectBindings> extends DurableObject<Env> {
  protected abstract readonly getShop: () => Promise<Shop>;
  protected abstract readonly handlers: JobHandler[];
  readonly #dispatcher = new Dispatcher({
    demand: (supplier) => pacerOf(this.env, supplier).demand(supplier),
    offerWork: (lane, runner) => runnerOf(this.env, lane, runner).offerWork(lane),
    isWorking: (lane) => runnerOf(this.env, lane).isWorking(),
  });
  #latestWakeAt = 0;
  #slots: Slots | undefined;
  #pacer: Pacer | undefined;

  /** Schedules a run of the `dispatcher`, or of a lane, no later than `at`. A burst of calls shares one run. */
  async wake(role: Lane, at: number): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get("role")) storage.kv.put("role", role);
    this.#latestWakeAt = Math.max(this.#latestWakeAt, at);
    const alarm = await storage.getAlarm();
    if (alarm === null || alarm > at) await storage.setAlarm(at);
  }

  /** Of a runner. Gives the number of tasks that it has room for. */
  async offerWork(lane: Lane): Promise<number> {
    if (this.#slots) return this.#slots.offerWork();
    await this.wake(lane, Date.now());
    return slotsInRunner;
  }

  /** Of a runner. */
  async isWorking(): Promise<boolean> {
    return this.#slots !== undefined || (await this.ctx.storage.getAlarm()) !== null;
  }

  /** Of a pacer. */
  async demand(supplier: Lane): Promise<Demand> {
    this.#pacer ??= new Pacer(supplier);
    return this.#pacer.demand(await this.getShop());
  }

  /** Of a pacer. One that has just started has no turns until the dispatcher has had it read D1. */
  async exchange(ended: EndedTurn[], count: number): Promise<Turn[]> {
    return this.#pacer?.exchange(await this.getShop(), ended, count) ?? [];
  }

  override alarm(): Promise<void> {
    const role = this.ctx.storage.kv.get<Lane>("role") ?? "dispatcher";
    return inLogScope({ route: "runner" }, () =>
      role === "dispatcher" ? this.#dispatch() : this.#work(role),
    );
  }

  async #dispatch(): Promise<void> {
    // A caller that asked for a later run counts on it for commits that this one is too early to see.
    if (this.#latestWakeAt > Date.now()) await this.ctx.storage.setAlarm(this.#latestWakeAt);
    const nextAt = await this.#dispatcher.dispatch(await this.getShop());
    if (nextAt === undefined) return;
    const alarm = await this.ctx.storage.getAlarm();
    if (alarm === null || alarm > nextAt) await this.ctx.storage.setAlarm(nextAt);
  }

  async #work(lane: Lane): Promise<void> {
    const slots = await laneSlots(runnersShop(this.getShop), this.handlers, lane, (ended, count) =>
      pacerOf(this.env, lane).exchange(ended, count),
    );
    this.#slots = slots;
    try {
      await slots.run();
    } finally {
      this.#slots = undefined;
    }
    if (slots.isSpent) await this.ctx.storage.setAlarm(Date.now());
  }
}
