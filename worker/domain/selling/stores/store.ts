import { eq, type SQL } from "drizzle-orm";
import type { Database, Read } from "#domain/kernel";
import { banned, notWithKey, type User, users } from "#domain/people/accounts";
import { imageAddress } from "#values/images";
import { isAgentLevel } from "#values/levels";
import { type Refusal, refuse } from "#values/result";
import { stores } from "./tables";

export type Store = typeof stores.$inferSelect;

/** All that a stranger may learn of a store, apart from its prices. */
export interface PublicStore {
  /** The agent's user id, for an order's `storeId`. Pages and the API leave it out. */
  id: string;
  slug: string;
  name: string;
  logoUrl: string | null;
  /** A phone number, or empty. */
  whatsapp: string;
  notice: string;
}

/** Only an `open` store sells. It is `agent_inactive` while its agent is banned or no longer an agent. */
export const storeStatuses = ["open", "closed", "suspended", "agent_inactive", "switched_off"] as const;
export type StoreStatus = (typeof storeStatuses)[number];

export type StoreWithAgent = { store: Store; agent: Pick<User, "level" | "status" | "specialPrices"> };

export const noSuchStore: Refusal = refuse(
  "not_found",
  "There is no store at this link. Ask the seller for their current link.",
);

/** `id` may be a subquery, such as the store of an order that is read in the same round trip. */
export function storeById(db: Database, id: string | SQL): Read<Store[]> {
  return db.select().from(stores).where(eq(stores.id, id));
}

export function selectWithAgent(db: Database) {
  return db
    .select({
      store: stores,
      agent: { level: users.level, status: users.status, specialPrices: users.specialPrices },
    })
    .from(stores)
    .innerJoin(users, eq(users.id, stores.id));
}

export function toPublicStore({ id, slug, name, logoId, whatsapp, notice }: Store): PublicStore {
  return { id, slug, name, logoUrl: imageAddress(logoId), whatsapp, notice };
}

export function statusOf(
  store: Pick<Store, "isOpen" | "suspendedReason">,
  agent: Pick<User, "level" | "status">,
  allowsStores: boolean,
): StoreStatus {
  if (store.suspendedReason !== null) return "suspended";
  if (!isActiveAgent(agent)) return "agent_inactive";
  if (!allowsStores) return "switched_off";
  return store.isOpen ? "open" : "closed";
}

export function isActiveAgent({ level, status }: Pick<User, "level" | "status">): boolean {
  return status === "Active" && isAgentLevel(level);
}

/** Why this user may not keep a store, if they may not. */
export function refuseNonAgent(user: User): Refusal | undefined {
  if (user.viaKey) return notWithKey;
  if (user.status !== "Active") return banned;
  return isAgentLevel(user.level)
    ? undefined
    : refuse("forbidden", "Only an Agent or a Super Agent can have a store.");
}
