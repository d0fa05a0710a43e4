import type { SupportEntry } from "#domain/people/shop-settings";
import { imageAddress } from "#values/images";
import { defaultLook, type Look } from "#values/look";
import { formatPhone } from "#values/phone";
import { storePath } from "#values/store-links";

export const shopPath = "/buy";

export function trackingPath(token: string): string {
  return `/track/${encodeURIComponent(token)}`;
}

/** Whose name a page is under: the shop's own, or a store's. */
export interface Brand {
  name: string;
  /** The shop, which is the seller in a store too. */
  seller: string;
  isStore: boolean;
  /** The buying page. Every way back leads there, so a store's customer stays in the store. */
  path: string;
  logoUrl: string | null;
  /** A store is its agent's, so it takes nothing of the shop's own look. */
  look: Look;
  contacts: Pick<SupportEntry, "label" | "href" | "detail">[];
}

interface Seller {
  info: Look & { name: string };
  support: SupportEntry[];
}

interface StoreFace {
  slug: string;
  name: string;
  logoUrl: string | null;
  whatsapp: string | null;
}

export function brandOf({ info, support }: Seller, store: StoreFace | null): Brand {
  // The shop's channel advertises its own prices, and is no help with an order.
  const contacts = support.filter(({ kind }) => kind !== "channel");
  const seller = info.name;
  if (!store) {
    const logoUrl = imageAddress(info.logoId || null);
    return { name: seller, seller, isStore: false, path: shopPath, logoUrl, look: info, contacts };
  }
  const { slug, name, logoUrl, whatsapp } = store;
  const chat = whatsapp && {
    label: "Chat on WhatsApp",
    href: `https://wa.me/233${whatsapp.slice(1)}`,
    detail: formatPhone(whatsapp),
  };
  return {
    name,
    seller,
    isStore: true,
    path: storePath(slug),
    logoUrl,
    look: defaultLook,
    contacts: chat ? [chat] : contacts,
  };
}
