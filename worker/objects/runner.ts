import { DurableObject } from "cloudflare:workers";
import { inLogScope, type Shop } from "#domain/kernel";
import { type JobHandler, type Lane, nextRuns, runDueJobs } from "#domain/kernel/outbox";
import { type ObjectBindings, runnerOf } from "./stubs";

/** A job makes about ten calls to D1, and one invocation may make 1,000. */
const maxJobsInRun = 50;

/**
 * One for each lane, and one dispatcher that wakes the lanes which have work. They keep nothing but
 * an alarm: the jobs are in D1, and the sweep wakes the dispatcher every minute.
 */
export abstract class RunnerObject<Env extends ObjectBindings = ObjectBindings> extends DurableObject<Env> {
  protected abstract readonly getShop: () => Promise<Shop>;
  protected abstract readonly handlers: JobHandler[];
  #latestWakeAt = 0;

  /** Schedules a run of a lane, or of the `dispatcher`, no later than `at`. A burst of calls shares one run. */
  async wake(role: Lane, at: number): Promise<void> {
    const { storage } = this.ctx;
    if (!storage.kv.get("role")) storage.kv.put("role", role);
    this.#latestWakeAt = Math.max(this.#latestWakeAt, at);
    const alarm = await storage.getAlarm();
    if (alarm === null || alarm > at) await storage.setAlarm(at);
  }

  override alarm(): Promise<void> {
    return inLogScope({ route: "runner" }, () => this.#run());
  }

  async #run(): Promise<void> {
    const role = this.ctx.storage.kv.get<Lane>("role");
    if (role && role !== "dispatcher") await this.#work(role);
    // A caller that asked for a later run counts on it for commits that this one is too early to see.
    else if (this.#latestWakeAt > Date.now()) await this.ctx.storage.setAlarm(this.#latestWakeAt);
    // A lane dispatches too, since its jobs may have added work for itself or for others.
    const runs = [...(await nextRuns(await this.getShop()))];
    await Promise.all(
      runs.map(([lane, at]) => (lane === role ? this : runnerOf(this.env, lane)).wake(lane, at)),
    );
  }

  async #work(lane: Lane): Promise<void> {
    for (let count = 0; count < maxJobsInRun; ) {
      const taken = await runDueJobs(await this.getShop(), this.handlers, lane);
      if (taken === 0) return;
      count += taken;
    }
  }
}
