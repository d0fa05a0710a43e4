import type { Shop } from "../shop";

/** A piece of work that fills one slot. */
export type Task = () => Promise<void>;

/** Gives at most `count` tasks. It is asked after every task that ends, with zero once no more are wanted. */
export type TaskSource = (count: number) => Promise<Task[]>;

/** One invocation may await six replies. The sixth is for telling open pages. */
export const slotsInRunner = 5;
/** Most tasks make about ten calls to D1 and to objects, and one invocation may make 1,000. */
export const maxTasksInRun = 50;
/** Some tasks make far more, so none starts after this many. That leaves 100 for each that is running. */
const maxCallsBeforeTask = 500;
/** An alarm may last 15 minutes, which leaves the last tasks ample time to end. */
const takesTasksForMs = 5 * 60_000;

/** One invocation's work: a few tasks at once, where a slot that comes free takes the next without waiting. */
export class Slots {
  #running = 0;
  #started = 0;
  #errors: unknown[] = [];
  /** Ends the wait for a task to end or for more work. */
  #resume = (): void => {};
  readonly #closesAt: number;

  constructor(
    private readonly now: Shop["now"],
    private readonly source: TaskSource,
    private readonly callsMade: () => number = () => 0,
  ) {
    this.#closesAt = now() + takesTasksForMs;
  }

  /** It has done all that one invocation may, so what is left needs another. */
  get isExhausted(): boolean {
    return (
      this.#started >= maxTasksInRun || this.callsMade() >= maxCallsBeforeTask || this.now() >= this.#closesAt
    );
  }

  /** Has it ask its source again, and gives the number of tasks that it has room for. */
  offerWork(): number {
    if (this.#room > 0) this.#resume();
    return this.#room;
  }

  /** Runs until it has no task, and gives how many it ran. After an error it lets the others end, then throws. */
  async run(): Promise<number> {
    for (;;) {
      const resumed = new Promise<void>((resume) => {
        this.#resume = resume;
      });
      const wasIdle = this.#running === 0;
      const tasks = await this.source(this.#room).catch((error: unknown) => void this.#errors.push(error));
      for (const task of tasks ?? []) void this.#start(task);
      if (wasIdle && !tasks?.length) break;
      await resumed;
    }
    if (this.#errors.length > 0) throw this.#errors[0];
    return this.#started;
  }

  get #room(): number {
    if (this.isExhausted || this.#errors.length > 0) return 0;
    return Math.min(slotsInRunner - this.#running, maxTasksInRun - this.#started);
  }

  async #start(task: Task): Promise<void> {
    this.#running++;
    this.#started++;
    await task().catch((error: unknown) => this.#errors.push(error));
    this.#running--;
    this.#resume();
  }
}
