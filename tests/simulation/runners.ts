import { Dispatcher, laneSlots, Pacer } from "#domain/fulfilment/pace";
import { type Slots, slotsInRunner } from "#domain/kernel/outbox";
import { allJobHandlers } from "../../server/jobs";
import { Instance } from "./instance";
import type { World } from "./world";

/** The dispatcher, runners and pacers, as `worker/objects/runner.ts` joins them. Any may die or be doubled. */
export class RunnerObjects {
  readonly #dispatcher = new Dispatcher({
    status: (supplier) => this.#callPacer(supplier, (pacer, shop) => pacer.status(shop)),
    offerWork: (lane, number) => this.#offerWork(lane, `${lane}/${number}`),
    isWorking: async (lane) => this.#runners.has(`${lane}/0`),
  });
  readonly #runners = new Map<string, Slots>();
  /** The newest instance of each supplier's pacer, and the one that it is replacing, if they overlap. */
  readonly #pacers = new Map<string, { instance: Instance; pacer: Pacer }[]>();
  #alarmAt = Infinity;
  #isDispatching = false;

  constructor(private readonly world: World) {}

  /** Has the dispatcher look no later than `at`. */
  wake(at = this.world.clock.now): void {
    const { clock } = this.world;
    if (at >= this.#alarmAt) return;
    this.#alarmAt = at;
    if (this.#isDispatching) return;
    clock.detach(clock.sleep(Math.max(0, at - clock.now)).then(() => this.#dispatch(at)));
  }

  /** As a deploy does: the pacer's memory is lost. */
  restartPacer(supplier: string): void {
    for (const { instance } of this.#pacers.get(supplier) ?? []) instance.kill();
    this.#pacers.delete(supplier);
  }

  async #dispatch(setFor: number): Promise<void> {
    if (this.#alarmAt !== setFor || this.#isDispatching) return;
    [this.#alarmAt, this.#isDispatching] = [Infinity, true];
    const nextAt = await this.world.tryOn(new Instance(this.world), (shop) =>
      this.#dispatcher.dispatch(shop),
    );
    const wokenFor = this.#alarmAt;
    [this.#alarmAt, this.#isDispatching] = [Infinity, false];
    this.wake(Math.min(nextAt ?? Infinity, wokenFor));
  }

  async #offerWork(lane: string, name: string): Promise<number> {
    const { world } = this;
    const working = this.#runners.get(name);
    if (working && !world.strikes("runner overlaps", 10)) return working.offerWork();
    const runner = new Instance(world);
    const slots = await laneSlots(
      async () => runner.shop,
      allJobHandlers,
      lane,
      (ended, count) =>
        this.#callPacer(lane, async (pacer, shop) => pacer.exchange(shop, structuredClone(ended), count)),
    );
    this.#runners.set(name, slots);
    if (world.strikes("runner dies", 40))
      world.clock.detach(world.clock.sleep(world.chance.below(400)).then(() => runner.kill()));
    const forget = () => this.#runners.get(name) === slots && this.#runners.delete(name);
    world.clock.detach(world.tryOn(runner, () => slots.run()).then(forget));
    return slotsInRunner;
  }

  async #callPacer(supplier: string, call) {
    const { world } = this;
    await world.clock.sleep(1 + world.chance.below(10));
    if (world.strikes("pacer dies", 300)) this.restartPacer(supplier);
    const start = () => ({ instance: new Instance(world), pacer: new Pacer(supplier) });
    let alive = this.#pacers.get(supplier) ?? [start()];
    if (world.strikes("pacer overlaps", 300)) alive = [start(), alive[0]];
    else if (alive.length > 1 && world.chance.oneIn(20)) alive = [alive[0]];
    this.#pacers.set(supplier, alive);
    const { instance, pacer } = world.chance.pick(alive);
    return instance.run((shop) => call(pacer, shop));
  }
}
