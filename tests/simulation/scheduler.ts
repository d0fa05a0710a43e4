import { setImmediate } from "node:timers/promises";

/** The only clock. Everything that waits, waits here, so the seed alone decides what happens next. */
export class Scheduler {
  now = Date.UTC(2026, 2, 4, 23, 50);
  /** The first error that nothing caught. It ends the run. */
  #failure: { error: unknown } | undefined;
  /** The soonest is last. */
  readonly #sleepers: { at: number; wake(): void }[] = [];

  sleep(ms: number): Promise<void> {
    const at = this.now + ms;
    return new Promise((wake) => {
      this.#sleepers.splice(this.#sleepers.findLastIndex((other) => other.at > at) + 1, 0, { at, wake });
    });
  }

  /** Looks every second, and gives up after `maxMs`. Says whether it came true. */
  async until(isTrue: () => unknown, maxMs: number): Promise<boolean> {
    for (const end = this.now + maxMs; !isTrue(); await this.sleep(1000)) if (this.now >= end) return false;
    return true;
  }

  /** Time passes in which nothing runs. */
  skip(ms: number): void {
    this.now += ms;
    for (const sleeper of this.#sleepers) sleeper.at += ms;
  }

  /** Lets work go on with nobody waiting for it. */
  detach(work: Promise<unknown>): void {
    work.catch((error) => this.fail(error));
  }

  fail(error: unknown): void {
    this.#failure ??= { error };
  }

  /** Wakes one sleeper at a time, and lets all that follows from it finish before the next. */
  async run(main: () => Promise<void>): Promise<void> {
    let isDone = false;
    this.detach(main().then(() => (isDone = true)));
    for (;;) {
      await setImmediate();
      if (this.#failure) throw this.#failure.error;
      if (isDone) return;
      const next = this.#sleepers.pop();
      if (!next) throw new Error("Everything waits for something else.");
      this.now = next.at;
      next.wake();
    }
  }
}
