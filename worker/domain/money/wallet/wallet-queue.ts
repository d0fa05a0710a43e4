import { withRetries } from "#domain/kernel/database/retry";
import { logError } from "#domain/kernel/log/log";
import type { News } from "#domain/kernel/news";
import type { CommandMessage, Shop } from "#domain/kernel/shop";
import { type Result, refuse } from "#values/result";
import { type GroupOutcome, runGroup } from "./run-group";

/** Above the 200 calls that one caller may have in flight. */
const maxWaiting = 500;
/** Keeps a group's batch to about a hundred statements. */
const maxGroupSize = 24;

interface Waiting {
  message: CommandMessage;
  resolve(result: Result<unknown>): void;
  reject(error: unknown): void;
}

/**
 * Runs one wallet's commands in order. A Durable Object accepts other calls while it awaits
 * D1, so without this queue every purchase would read the same balance. The queue saves work;
 * it is the database's constraints that protect the money.
 */
export class WalletQueue {
  readonly #waiting: Waiting[] = [];
  #isDraining = false;

  constructor(
    private readonly shop: Shop,
    private readonly userId: string,
    private readonly publish: (news: News[]) => void,
  ) {}

  async run(message: CommandMessage): Promise<Result<unknown>> {
    if (this.#waiting.length >= maxWaiting) {
      return refuse(
        "busy",
        "This wallet has too many requests waiting. Nothing was charged; try again in a moment.",
      );
    }
    return new Promise((resolve, reject) => {
      this.#waiting.push({ message, resolve, reject });
      if (!this.#isDraining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#waiting.length > 0) {
      const group = this.#waiting.splice(0, maxGroupSize);
      if (group.length > 1 && (await this.#runTogether(group))) continue;
      for (const waiting of group) await this.#runAlone(waiting);
    }
    this.#isDraining = false;
  }

  async #runTogether(group: Waiting[]): Promise<boolean> {
    const messages = group.map(({ message }) => message);
    // Whichever command is at fault fails again when it runs alone, and is reported then.
    const outcome = await runGroup(this.shop, this.userId, messages).catch(() => undefined);
    if (outcome) this.#answer(group, outcome);
    return outcome !== undefined;
  }

  async #runAlone(waiting: Waiting): Promise<void> {
    await withRetries(() => runGroup(this.shop, this.userId, [waiting.message])).then(
      (outcome) => this.#answer([waiting], outcome),
      waiting.reject,
    );
  }

  #answer(group: Waiting[], { results, news }: GroupOutcome): void {
    for (const [place, result] of results.entries()) group[place]?.resolve(result);
    try {
      if (news.length > 0) this.publish(news);
    } catch (error) {
      logError("Could not publish a wallet's news", error);
    }
  }
}
