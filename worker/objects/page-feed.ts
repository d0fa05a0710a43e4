import { refetchGapMs, type Topic } from "#values/live";

/** One business event is often several commits, and they should make one message. */
const gatherMs = 150;

/** Paces what one page is told: a topic at once if it has been quiet, and otherwise once in `refetchGapMs`. */
export class PageFeed {
  readonly #waiting = new Set<Topic>();
  readonly #sentAt = new Map<Topic, number>();
  #timer: { id: ReturnType<typeof setTimeout>; at: number } | undefined;

  constructor(private readonly send: (topics: Topic[]) => void) {}

  add(topics: readonly Topic[]): void {
    if (topics.length === 0) return;
    for (const topic of topics) this.#waiting.add(topic);
    const now = Date.now();
    const at = Math.max(now + gatherMs, Math.min(...[...this.#waiting].map((topic) => this.#dueAt(topic))));
    if (this.#timer && this.#timer.at <= at) return;
    if (this.#timer) clearTimeout(this.#timer.id);
    this.#timer = { at, id: setTimeout(() => this.#flush(), at - now) };
  }

  /** Whether anything has changed in the last few seconds. */
  isBusy(): boolean {
    return (
      this.#waiting.size > 0 || [...this.#sentAt.keys()].some((topic) => this.#dueAt(topic) > Date.now())
    );
  }

  #dueAt(topic: Topic): number {
    return (this.#sentAt.get(topic) ?? 0) + refetchGapMs;
  }

  #flush(): void {
    const topics = [...this.#waiting];
    this.#waiting.clear();
    this.#timer = undefined;
    for (const topic of topics) this.#sentAt.set(topic, Date.now());
    this.send(topics);
  }
}
