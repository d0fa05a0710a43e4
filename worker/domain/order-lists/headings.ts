import type { Network } from "#values/networks";
import { networkOfPrefix } from "#values/phone";
import type { Scan } from "./scan-line";
import type { Wanted } from "./wanted";

/** A line that only names a network. */
export interface Heading {
  line: number;
  network: Network;
  /** The line of the first remark under it that names another network, and so may end its section. */
  unsureFrom?: number;
}

/** Any other word makes the line a remark, as in "MTN is slow today". */
const headingWords = new Set(
  `also batch customers here my new next now ones own people side then today s u up users`.split(" "),
);

/** The network that a line is a heading for. A bare number in it is a count. */
export function headingIn({ networks, words, mentions }: Scan): Network | undefined {
  const hasOrder = mentions.some((one) => one.kind === "phone" || one.size.unit);
  const isHeading = networks.length === 1 && !hasOrder && words.every((word) => headingWords.has(word));
  return isHeading ? networks[0] : undefined;
}

/**
 * Gives each order that names no network its heading's. When a list starts with an order and
 * ends with a network, as a filled-in form does, each network belongs to what is above it.
 */
export function underHeadings(orders: Wanted[], headings: Heading[]): Wanted[] {
  const lineOf = (one: { line: number } | undefined): number => one?.line ?? Number.NaN;
  const areBelow = lineOf(orders[0]) < lineOf(headings[0]) && lineOf(orders.at(-1)) < lineOf(headings.at(-1));
  let next = 0;
  return orders.map((order) => {
    while (lineOf(headings[next]) <= order.line) next++;
    const heading = headings[areBelow ? next : next - 1];
    if (!heading || order.networks.length > 0) return order;
    // One that is below could also be the heading of a section that was left empty.
    const isUnsure = areBelow || order.line > (heading.unsureFrom ?? Infinity);
    const doubt = isUnsure ? unlessPrefixAgrees(order.phone, heading.network) : undefined;
    return doubt ? { ...order, doubt: order.doubt ?? doubt } : { ...order, networks: [heading.network] };
  });
}

/** For a network that may have been written for other orders than this one. */
export function unlessPrefixAgrees(found: Wanted["phone"], network: Network): string | undefined {
  return found?.phone.ok && networkOfPrefix(found.phone.value) !== network
    ? `It is not clear whether ${network} is meant for this number. Put it on its own line, with its network.`
    : undefined;
}
