import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { getFullCatalog, updateProduct } from "#domain/selling/catalog";
import { type StoreDetails, type StoreEdit, saveStore } from "#domain/selling/stores";
import type { TypedPackage } from "#values/packages";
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
  return store;
}

type Owner = { shop: Shop; admin: User };

/** Changes what an Agent pays for one of MTN's bundles. */
export function setAgentPrice(owner: Owner, offer: string, cedis: number): Promise<void> {
  return changePackage(owner, offer, { priceAgent: cedis });
}

export async function changePackage(
  { shop, admin }: Owner,
  offer: string,
  terms: Partial<TypedPackage>,
): Promise<void> {
  const [mtn] = succeeded(await getFullCatalog(shop, admin));
  const packages = mtn.packages.map((item) => ({
    offer: item.offer,
    priceCustomer: item.priceCustomerPesewas / 100,
    priceAgent: item.priceAgentPesewas / 100,
    priceSAg: item.priceSuperAgentPesewas / 100,
    ...(item.offer === offer && terms),
  }));
  succeeded(await updateProduct(shop, admin, mtn.id, { packages }));
}
