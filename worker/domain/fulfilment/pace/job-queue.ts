import { lookUpOnceJob, probeSupplierJob } from "#domain/fulfilment/delivery";
import type { Job } from "#domain/kernel/outbox";

/**
 * A supplier's due jobs, other than sends. Routine look-ups can be thousands deep, so they are only counted and
 * go last. A probe goes first, then the look-ups that were asked for, then the rest, such as a restore's searches.
 */
export class JobQueue {
  #first: Pick<Job, "id" | "kind">[] = [];
  #routine = 0;

  get size(): number {
    return this.#first.length + this.#routine;
  }

  /** The id of the next job, or null for the oldest routine look-up. */
  next(): number | null {
    const job = this.#first.shift();
    if (!job) this.#routine--;
    return job?.id ?? null;
  }

  /** `found` is all that is due when `isComplete`, and otherwise only what has come due lately. */
  refresh(found: readonly Job[], isComplete: boolean, routine: number): void {
    const known = isComplete ? found : [...this.#first, ...found];
    this.#first = [...new Map(known.map((job) => [job.id, job])).values()].sort(
      (one, other) => rank(one) - rank(other),
    );
    this.#routine = routine;
  }
}

function rank({ kind }: Pick<Job, "kind">): number {
  if (kind === probeSupplierJob.kind) return 0;
  return kind === lookUpOnceJob.kind ? 1 : 2;
}
