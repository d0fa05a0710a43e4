import { defineSetting } from "#domain/kernel";

export interface StoreSettings {
  /** Guests may buy on the shop's own page. Stores have their own switch, so an owner can leave guests to the agents. */
  allowsGuests: boolean;
  allowsStores: boolean;
  /** The most that a store may add to its agent's own price. It limits what stolen money could draw out as commission. */
  maxMarkupPercent: number;
}

export const storeSettings = defineSetting<StoreSettings>("stores", {
  allowsGuests: true,
  allowsStores: true,
  maxMarkupPercent: 50,
});
