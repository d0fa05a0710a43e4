import type { PageChange } from "#domain/office/live";
import { refetchGapMs, type Topic } from "#values/live";

/** Debounce for a first change: one business event is often several commits, which should make one message. */
const firstDelayMs = 150;
/** Debounce for later changes. It is longer, so that a stream is recognised before the next message. */
const laterDelayMs = 500;
/** This many changes count as a stream. It is more than one order makes from payment to delivery. */
const changesInStream = 5;

/** A topic's changes since it was last quiet for `refetchGapMs`. */
interface Burst {
  changes: number;
  changedAt: number;
  sentAt?: number;
  /** When the oldest unsent change came. */
  waitingSince?: number | undefined;
}

/** Throttles a page's messages: a few changes go as they come, and a stream once every `refetchGapMs`. */
export class PageFeed {
  readonly #bursts = new Map<Topic, Burst>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (change: PageChange) => void) {}

  add(topics: readonly Topic[]): void {
    if (topics.length === 0) return;
    const now = Date.now();
    for (const topic of new Set(topics)) {
      const last = this.#bursts.get(topic);
      const burst = last && isActive(last) ? last : { changes: 0, waitingSince: undefined };
      const waitingSince = burst.waitingSince ?? now;
      this.#bursts.set(topic, { ...burst, changes: burst.changes + 1, changedAt: now, waitingSince });
    }
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), Math.min(...[...this.#bursts.values()].map(dueAt)) - now);
  }

  /** Whether anything has changed in the last few seconds. */
  isBusy(): boolean {
    return [...this.#bursts.values()].some(isActive);
  }

  #flush(): void {
    const waiting = [...this.#bursts].filter(([, { waitingSince }]) => waitingSince !== undefined);
    for (const [, burst] of waiting) Object.assign(burst, { sentAt: Date.now(), waitingSince: undefined });
    this.send({
      topics: waiting.map(([topic]) => topic),
      isStream: waiting.some(([, { changes }]) => changes >= changesInStream),
    });
  }
}

function isActive({ changedAt, waitingSince }: Burst): boolean {
  return waitingSince !== undefined || Date.now() < changedAt + refetchGapMs;
}

function dueAt({ changes, sentAt, waitingSince = Number.POSITIVE_INFINITY }: Burst): number {
  if (sentAt === undefined) return waitingSince + firstDelayMs;
  return Math.max(waitingSince + laterDelayMs, changes >= changesInStream ? sentAt + refetchGapMs : 0);
}
