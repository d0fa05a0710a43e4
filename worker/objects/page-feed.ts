import type { PageChange } from "#domain/office/live/page-message";
import { refetchGapMs, type Topic } from "#values/live";

/** One business event is often several commits, and they should make one message. */
const gatherMs = 150;
/** A second change waits a little longer, which is time enough for a stream to show itself. */
const regatherMs = 500;
/** More than one order makes from payment to delivery. */
const changesInStream = 5;

/** A topic's changes since it was last quiet for `refetchGapMs`. */
interface Spell {
  changes: number;
  changedAt: number;
  sentAt?: number;
  /** When the first change that has not been sent came. */
  waitingSince?: number | undefined;
}

/** Paces what one page is told: a few changes as they come, and a stream once in `refetchGapMs`. */
export class PageFeed {
  readonly #spells = new Map<Topic, Spell>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (change: PageChange) => void) {}

  add(topics: readonly Topic[]): void {
    if (topics.length === 0) return;
    const now = Date.now();
    for (const topic of new Set(topics)) {
      const last = this.#spells.get(topic);
      const spell = last && isGoingOn(last) ? last : { changes: 0, waitingSince: undefined };
      const waitingSince = spell.waitingSince ?? now;
      this.#spells.set(topic, { ...spell, changes: spell.changes + 1, changedAt: now, waitingSince });
    }
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), Math.min(...[...this.#spells.values()].map(dueAt)) - now);
  }

  /** Whether anything has changed in the last few seconds. */
  isBusy(): boolean {
    return [...this.#spells.values()].some(isGoingOn);
  }

  #flush(): void {
    const waiting = [...this.#spells].filter(([, { waitingSince }]) => waitingSince !== undefined);
    for (const [, spell] of waiting) Object.assign(spell, { sentAt: Date.now(), waitingSince: undefined });
    this.send({
      topics: waiting.map(([topic]) => topic),
      isStream: waiting.some(([, { changes }]) => changes >= changesInStream),
    });
  }
}

function isGoingOn({ changedAt, waitingSince }: Spell): boolean {
  return waitingSince !== undefined || Date.now() < changedAt + refetchGapMs;
}

function dueAt({ changes, sentAt, waitingSince = Number.POSITIVE_INFINITY }: Spell): number {
  if (sentAt === undefined) return waitingSince + gatherMs;
  return Math.max(waitingSince + regatherMs, changes >= changesInStream ? sentAt + refetchGapMs : 0);
}
