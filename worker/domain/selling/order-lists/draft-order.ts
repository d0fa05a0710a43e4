import { cleanCustomerName } from "#values/customer-name";
import { afa, type DataNetwork, type Network } from "#values/networks";
import { networkOfPrefix } from "#values/phone";
import { mbPerGb } from "#values/sizes";
import { type Doubt, doubtMessages } from "./doubts";
import type { Mention } from "./scan-line";
import type { Size, Token } from "./tokens";

/** An order as the list gives it. It may be incomplete, and has not been checked against the catalog. */
export interface DraftOrder {
  line: number;
  text: string;
  phone?: Extract<Token, { kind: "phone" }>;
  size?: Size | undefined;
  /** The networks named on its line, or else by its heading. */
  networks: Network[];
  /** The nearby network may be meant for other orders, so it counts only if the number's prefix agrees. */
  isNetworkUnsure?: boolean;
  doubt?: Doubt | undefined;
  customer?: string | undefined;
}

export interface ParsedRow {
  /** Counted from 1. */
  line: number;
  /** The line as it was typed, shortened. In a chat, its sender and words. */
  text: string;
  network: DataNetwork | null;
  /** The catalog's own name for it, unless there is a problem. */
  offer: string | null;
  /** Ten digits, unless there is a problem. */
  receiver: string | null;
  problem: string | null;
  /** The name that the list gives its receiver. */
  customer?: string | undefined;
}

export interface ParseOptions {
  /** The network for rows that name none. With null, each number's prefix decides. */
  network: Network | null;
  catalog: readonly {
    network: Network;
    status: string;
    packages: readonly { offer: string; sizeMb: number | null; isOnSale?: boolean }[];
  }[];
}

/** The most characters of its source that a row shows. */
export const maxShownLength = 120;

/** Matches a draft to one package on sale, or returns a row whose `problem` says why it cannot. */
export function toRow(draft: DraftOrder, options: ParseOptions): ParsedRow {
  const { line, text, phone, size, networks, isNetworkUnsure, doubt } = draft;
  const receiver = receiverOf(draft);
  const issuer = receiver ? networkOfPrefix(receiver) : undefined;
  const named = networks[0] ?? options.network ?? issuer;
  const network = named === afa ? null : (named ?? null);
  const product = options.catalog.find((candidate) => candidate.network === network);
  const sizeMb = size && megabytesOf(size);
  const offers = product?.packages.filter((one) => one.isOnSale !== false && one.sizeMb === sizeMb) ?? [];
  const typed = size ? `${size.amount}${size.unit ?? "GB"}` : null;
  // For a long line with many orders, each row shows the part around its own number.
  const from =
    text.length > maxShownLength ? Math.max(text.indexOf(phone?.text ?? "") - maxShownLength / 2, 0) : 0;
  const row = (problem: string | null): ParsedRow => ({
    line,
    text: text.slice(from, from + maxShownLength).trim(),
    network,
    receiver: receiver ?? phone?.text.slice(0, 30) ?? null,
    offer: (offers.length === 1 && offers[0]?.offer) || typed,
    problem,
    customer: cleanCustomerName(draft.customer),
  });

  if (phone && !phone.phone.ok) return row(phone.phone.message);
  if (named === afa) return row("An AFA registration needs its own form, and cannot be in a list.");
  if (!phone) return row(doubt === "cancelled" ? "This may cancel an order." : "This has no phone number.");
  if (doubt) return row(doubtMessages[doubt]);
  if (!size) return row("This phone number has no size that is clearly its own, such as 5GB.");
  if (networks.length > 1) return row(`This names both ${networks[0]} and ${networks[1]}.`);
  if (!network) return row("This number's prefix is no network's that we know. Name the network.");
  if (isNetworkUnsure && network !== issuer)
    return row(`It is not clear whether ${network} is meant for this number.`);
  if (!product) return row(`This shop does not sell ${network}.`);
  if (product.status !== "available") return row(`${network} is out of stock.`);
  if (offers.length > 1) return row(`${typed} could be ${offers.map(({ offer }) => offer).join(" or ")}.`);
  const hint = !size.unit && size.amount >= 100 ? ` If you mean megabytes, write ${size.amount}MB.` : "";
  return row(offers[0] ? null : `${network} has no ${typed} offer on sale.${hint}`);
}

/** A key that is equal for two rows with the same bundle and receiver. */
export function bundleKey({
  network,
  offer,
  receiver,
}: Record<"network" | "offer" | "receiver", string | null>): string {
  return `${network} ${offer} ${receiver}`;
}

/** A key that is equal for two spellings of the same phone number or size. */
export function mentionKey(one: Mention): string | number {
  if (one.kind === "size") return megabytesOf(one.size);
  return one.phone.ok ? one.phone.value : one.text;
}

export function receiverOf({ phone }: DraftOrder): string | undefined {
  return phone?.phone.ok ? phone.phone.value : undefined;
}

/** Multiples of 1024 MB are whole GB, because suppliers' portals count so and their sheets become lists. */
export function megabytesOf({ amount, unit }: Size): number {
  if (unit !== "MB") return Math.round(amount * mbPerGb);
  return amount % 1024 === 0 ? (amount / 1024) * mbPerGb : amount;
}
