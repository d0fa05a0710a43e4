import type { Shop, Wallets } from "#domain/kernel";
import { WalletQueue } from "./wallet-queue";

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
