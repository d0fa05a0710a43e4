import type { Network } from "#values/networks";
import { networkOfPrefix } from "#values/phone";
import type { Scan } from "./scan-line";
import type { Wanted } from "./wanted";

/** A line that only names a network. */
export interface Heading {
  line: number;
  network: Network;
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
    const network = headings[areBelow ? next : next - 1]?.network;
    if (!network || order.networks.length > 0) return order;
    const phone = order.phone?.phone;
    // It could also be the heading of a section that was left empty, so the prefix must agree.
    if (areBelow && phone?.ok && networkOfPrefix(phone.value) !== network) {
      return {
        ...order,
        doubt: order.doubt ?? `If ${network} below is meant for this number, write it on this line.`,
      };
    }
    return { ...order, networks: [network] };
  });
}
