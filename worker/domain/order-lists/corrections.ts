import { doubts, isCorrection } from "./doubts";
import type { Entry } from "./entries";
import { maxShown, megabytesOf, receiverOf, type Wanted } from "./wanted";

/** A correction in these words alone is about the last order. Any other may be about an earlier one. */
const aboutLast =
  /^(?!.*cancel [A-Z])(?:(?:sorry|oops|no|not|wait|actually|i|meant?|make|change|cancel|it|am|that|the last|one|to|for me|please|pls|thanks|boss|rather|instead|wrong|number|[A-Z]+|[^\w ])(?: |$))+$/;

/** Doubts the orders that their sender may since have changed. A correction is never applied. */
export function doubtCorrected(entries: Entry[]): void {
  const earlier: Wanted[] = [];
  /** The orders of the last message that had any. Outside a chat, of the last line. */
  let last: Wanted[] = [];
  let lastSource: unknown;
  for (const [place, entry] of entries.entries()) {
    const latest = last.at(-1);
    const isSaid = !entry.from.isRow && isCorrection(entry.doubt);
    // "Cancel 024…" names its own order.
    const saysSo = isSaid && !(entry.doubt === doubts.cancelled && entry.orders[0]?.phone);
    if (saysSo && earlier[0]) {
      const isAboutLast = aboutLast.test(entry.shape) && (!entry.sizes[1] || hasSizeOf(entry, latest));
      for (const order of isAboutLast ? last.splice(0) : earlier.splice(0)) doubt(order, entry);
      // It is shown beside the order that it corrects, and needs no row of its own.
      entry.orders = entry.orders.filter(({ phone }) => phone);
    } else if (latest && isStray(entry, latest, entries[place + 1]))
      for (const order of last.splice(0)) doubt(order, entry);

    const source = entry.from.message?.sender ? entry.from.message : entry;
    for (const order of entry.orders.filter(({ phone, doubt }) => phone && doubt !== doubts.echo)) {
      if (lastSource !== source) [last, lastSource] = [[], source];
      last.push(order);
      earlier.push(order);
    }
  }
}

/** In a chat, a "not", or a size, number or network that belongs to no order, may be a correction too. */
function isStray(entry: Entry, latest: Wanted, next: Entry | undefined): boolean {
  const { role, from, orders, networks, doubt } = entry;
  if (!from.message?.sender || doubt === doubts.question || role === "order") return false;
  if (role === "remark" && doubt === doubts.denial) return true;
  if (role === "size") return orders.length > 0 && !hasSizeOf(entry, latest);
  if (role === "number") return !orders[0]?.size && !orders[0]?.doubt && /\p{L}/u.test(from.body);
  const headsMore = role === "heading" && next;
  return !headsMore && networks.some((network) => network !== (latest.networks[0] ?? network));
}

/** A number that comes again in a chat is a reply, a reminder or a change. Elsewhere it has to say so. */
export function doubtRepeats(entries: Entry[]): void {
  const firsts = new Map<string | undefined, [Wanted, Entry]>();
  for (const entry of entries) {
    const { message, isRow } = entry.from;
    for (const order of entry.orders.filter(receiverOf)) {
      const [first, { from }] = firsts.get(receiverOf(order)) ?? [order, entry];
      if (first === order) firsts.set(receiverOf(order), [order, entry]);
      const isAgain = message?.sender && from.message !== message;
      if (isAgain) order.doubt ??= doubts.echo;
      const isChanged = isAgain && from.message?.sender === message.sender && differs(first, order);
      if (isChanged || (first !== order && !isRow && isCorrection(entry.doubt))) doubt(first, entry);
    }
  }
}

function differs(first: Wanted, { size, networks }: Wanted): boolean {
  const isOtherSize = size && first.size && megabytesOf(size) !== megabytesOf(first.size);
  return isOtherSize || networks.some((network) => !first.networks.includes(network));
}

function hasSizeOf({ sizes }: Entry, order: Wanted | undefined): boolean {
  return sizes.some((named) => order?.size && megabytesOf(named) === megabytesOf(order.size));
}

function doubt(order: Wanted, { from }: Entry): void {
  if (order.doubt) return;
  order.doubt = doubts.corrected;
  // The order is shortened so that the row still shows the correction.
  order.text = `${order.text.slice(0, 70)} … ${from.body.slice(0, maxShown)}`;
}
