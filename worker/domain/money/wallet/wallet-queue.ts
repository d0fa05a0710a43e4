import {
  type CommandMessage,
  isDroppedCall,
  isUnavailable,
  logError,
  type News,
  retryWhile,
  type Shop,
  type Wallets,
  withRetries,
} from "#domain/kernel";
import { type Result, refuse } from "#values/result";
import { type GroupOutcome, runGroup } from "./run-group";

/** Above the 200 calls that one caller may have in flight. */
const maxWaiting = 500;
/** Keeps a group's transaction to about a hundred statements. */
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
    private readonly getShop: () => Shop | Promise<Shop>,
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
      await this.#runGroup(this.#waiting.splice(0, maxGroupSize));
    }
    this.#isDraining = false;
  }

  /** A retry looks the commands' keys up first, so a write that did commit is not made twice. */
  async #runGroup(group: Waiting[]): Promise<void> {
    const messages = group.map(({ message }) => message);
    const isShared = group.length > 1;
    try {
      const shop = await this.getShop();
      const attempt = (): Promise<GroupOutcome> => runGroup(shop, this.userId, messages);
      this.#answer(
        group,
        await (isShared ? retryWhile(shop, attempt, isDroppedCall) : withRetries(shop, attempt)),
      );
    } catch (error) {
      if (isShared) logError("A wallet's group commit failed", error, { commands: group.length });
      // One command may be bad, or the group too large for one transaction, so each runs again alone.
      // While D1 is unavailable, that would only multiply the load on it.
      for (const waiting of group) {
        if (isShared && !isUnavailable(error)) await this.#runGroup([waiting]);
        else waiting.reject(error);
      }
    }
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

/** Wallet queues in this process, for work that runs without Durable Objects: tests and demo data. */
export function localWallets(getShop: () => Shop): Wallets {
  const queues = new Map<string, WalletQueue>();
  return {
    run(userId, command) {
      const queue =
        queues.get(userId) ??
        new WalletQueue(getShop, userId, (news) => getShop().live.tellUser(userId, news));
      queues.set(userId, queue);
      return queue.run(command);
    },
  };
}
