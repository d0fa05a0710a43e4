import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { type StoreDetails, type StoreEdit, saveStore } from "#domain/selling/stores";
import { succeeded } from "./results";

/**
 * Opens a store whose link is the agent's username. MTN 1GB sells there at GH₵ 6.00, which earns an Agent 1.50
 * and a Super Agent 1.80. Everything else sells at the Customer price.
 */
export async function openStore(shop: Shop, agent: User, edit: StoreEdit = {}): Promise<StoreDetails> {
  const prices = [{ network: "MTN", offer: "1GB", price: 6 }];
  const { store } = succeeded(
    await saveStore(shop, agent, { name: "Ama Data", slug: agent.username, prices, ...edit }),
  );
  if (!store) throw new Error("The store was not opened.");
  return store;
}
