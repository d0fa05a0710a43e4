import { isCorrection } from "./doubts";
import type { Entry } from "./entries";
import type { Message } from "./line";
import type { Size } from "./tokens";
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
    // "Cancel 024…" is about that number's order, which `doubtRepeats` finds.
    const namesItsOrder = entry.doubt === "cancelled" && entry.orders[0]?.phone;
    if (saysCorrection(entry) && !namesItsOrder && earlier[0]) {
      // "2gb not 5gb" is about the last order only if that has one of the two sizes.
      const fitsLast = !entry.sizes[1] || (latest && hasSize(latest, entry.sizes));
      const corrected = aboutLast.test(entry.shape) && fitsLast ? last : earlier;
      for (const order of corrected.splice(0)) markCorrected(order, entry);
      // It is shown beside the order that it corrects, and needs no row of its own.
      entry.orders = entry.orders.filter(({ phone }) => phone);
    } else if (latest && isStray(entry, latest, entries[place + 1]))
      for (const order of last.splice(0)) markCorrected(order, entry);

    const source = entry.from.message?.sender ? entry.from.message : entry;
    for (const order of entry.orders.filter(({ phone, doubt }) => phone && doubt !== "echo")) {
      if (lastSource !== source) [last, lastSource] = [[], source];
      last.push(order);
      earlier.push(order);
    }
  }
}

/** In a chat, a "not", or a size, number or network that belongs to no order, may be a correction too. */
function isStray(entry: Entry, latest: Wanted, next: Entry | undefined): boolean {
  const { role, from, orders, networks, doubt } = entry;
  if (!from.message?.sender || doubt === "question" || role === "order") return false;
  if (role === "remark" && doubt === "denial") return true;
  if (role === "size") return orders.length > 0 && !hasSize(latest, entry.sizes);
  if (role === "number") return !orders[0]?.size && !orders[0]?.doubt && /\p{L}/u.test(from.body);
  const headsMore = role === "heading" && next;
  return !headsMore && networks.some((network) => network !== (latest.networks[0] ?? network));
}

/** A number that comes again in a chat is a reply, a reminder or a change. Elsewhere it has to say so. */
export function doubtRepeats(entries: Entry[]): void {
  const firsts = new Map<string | undefined, { order: Wanted; message: Message | undefined }>();
  for (const entry of entries) {
    const { message } = entry.from;
    for (const order of entry.orders.filter(receiverOf)) {
      const first = firsts.get(receiverOf(order));
      if (!first) {
        firsts.set(receiverOf(order), { order, message });
        continue;
      }
      const isLaterMessage = message?.sender && first.message !== message;
      if (isLaterMessage) order.doubt ??= "echo";
      const isChanged =
        isLaterMessage && first.message?.sender === message.sender && differs(first.order, order);
      if (isChanged || saysCorrection(entry)) markCorrected(first.order, entry);
    }
  }
}

/** A table's status or note is about its own row alone. */
function saysCorrection({ from, doubt }: Entry): boolean {
  return !from.isRow && isCorrection(doubt);
}

function differs(first: Wanted, { size, networks }: Wanted): boolean {
  const isOtherSize = size && first.size && !hasSize(first, [size]);
  return isOtherSize || networks.some((network) => !first.networks.includes(network));
}

function hasSize({ size }: Wanted, sizes: Size[]): boolean {
  return !!size && sizes.map(megabytesOf).includes(megabytesOf(size));
}

function markCorrected(order: Wanted, { from }: Entry): void {
  if (order.doubt) return;
  order.doubt = "corrected";
  // The order is shortened so that the row still shows the correction.
  order.text = `${order.text.slice(0, 70)} … ${from.body.slice(0, maxShown)}`;
}
