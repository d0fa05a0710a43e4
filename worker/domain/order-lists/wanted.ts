import { afa, type DataNetwork, type Network } from "#values/networks";
import { networkOfPrefix } from "#values/phone";
import { mbPerGb } from "#values/sizes";
import type { Mention, Size } from "./scan-line";

/** An order as the list gives it, which may be incomplete. */
export interface Wanted {
  line: number;
  text: string;
  phone: Extract<Mention, { kind: "phone" }> | undefined;
  size: Size | undefined;
  /** Named on its line, or else by the heading above it. */
  networks: Network[];
  doubt: string | undefined;
  /** Its size is for several numbers, as in "2GB each". */
  isShared?: boolean;
}

export interface ReadRow {
  /** Counted from 1. */
  line: number;
  /** The line as it was typed, shortened. */
  text: string;
  network: DataNetwork | null;
  /** The catalog's own name for it, unless there is a problem. */
  offer: string | null;
  /** Ten digits, unless there is a problem. */
  receiver: string | null;
  problem: string | null;
}

export interface ReadOptions {
  /** For the rows that name none. With null, each number's prefix decides. */
  network: Network | null;
  catalog: readonly {
    network: Network;
    status: string;
    packages: readonly { offer: string; sizeMb: number | null; isOnSale?: boolean }[];
  }[];
}

/** Matches what is wanted to one package on sale, or says why that cannot be done. */
export function toRow(wanted: Wanted, options: ReadOptions): ReadRow {
  const { line, text, phone, size, networks, doubt } = wanted;
  const receiver = phone?.phone.ok ? phone.phone.value : undefined;
  const named = networks[0] ?? options.network ?? (receiver ? networkOfPrefix(receiver) : undefined);
  const network = named === afa ? null : (named ?? null);
  const typedOffer = size ? `${size.amount}${size.unit ?? "GB"}` : null;
  const row = {
    line,
    text: text.trim().slice(0, 120),
    network,
    receiver: receiver ?? phone?.typed.slice(0, 30) ?? null,
  };
  const failed = (problem: string, offer = typedOffer): ReadRow => ({ ...row, offer, problem });

  if (phone && !phone.phone.ok) return failed(phone.phone.message);
  if (named === afa) return failed("An AFA registration needs its own form, and cannot be in a list.");
  if (doubt) return failed(doubt);
  if (!phone) return failed("This has a size but no phone number.");
  if (!size) return failed("This has a phone number but no size, such as 5GB.");
  if (networks.length > 1) return failed(`This names both ${networks[0]} and ${networks[1]}.`);
  if (!network) return failed("This number's prefix is no network's that we know. Name the network.");

  const product = options.catalog.find((candidate) => candidate.network === network);
  if (!product) return failed(`This shop does not sell ${network}.`);
  if (product.status !== "available") return failed(`${network} is out of stock.`);
  const offers = product.packages.filter(
    (item) => item.isOnSale !== false && item.sizeMb === megabytesOf(size),
  );
  if (offers.length > 1)
    return failed(`${typedOffer} could be ${offers.map(({ offer }) => offer).join(" or ")}.`);
  if (offers[0]) return { ...row, offer: offers[0].offer, problem: null };
  const hint = !size.unit && size.amount >= 100 ? ` If you mean megabytes, write ${size.amount}MB.` : "";
  return failed(`${network} has no ${typedOffer} offer on sale.${hint}`);
}

/** Suppliers' portals count 1024 MB to a GB, and their sheets come back as lists. */
export function megabytesOf({ amount, unit }: Size): number {
  if (unit !== "MB") return Math.round(amount * mbPerGb);
  return amount % 1024 === 0 ? (amount / 1024) * mbPerGb : amount;
}
