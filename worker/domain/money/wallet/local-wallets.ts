import type { Shop, Wallets } from "#domain/kernel/shop";
import { WalletQueue } from "./wallet-queue";

/** Wallet queues in this process, for work that runs without Durable Objects: tests and demo data. */
export function localWallets(getShop: () => Shop): Wallets {
  const queues = new Map<string, WalletQueue>();
  return {
    run(userId, command) {
      const shop = getShop();
      const queue =
        queues.get(userId) ?? new WalletQueue(shop, userId, (news) => shop.live.tellUser(userId, news));
      queues.set(userId, queue);
      return queue.run(command);
    },
  };
}
