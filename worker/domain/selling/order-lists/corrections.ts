import { isCorrection } from "./doubts";
import { type DraftOrder, maxShownLength, megabytesOf, receiverOf } from "./draft-order";
import type { Entry } from "./entries";
import type { Message } from "./line";
import type { Size } from "./tokens";

/** A correction in only these words refers to the latest order. Any other may refer to an earlier one. */
const aboutLast =
  /^(?!.*cancel [A-Z])(?:(?:sorry|oops|no|not|wait|actually|i|meant?|make|change|cancel|it|am|that|the last|one|to|for me|please|pls|thanks|boss|rather|instead|wrong|number|[A-Z]+|[^\w ])(?: |$))+$/;

/** Flags the orders that their sender may have changed in a later line. A correction is never applied. */
export function flagCorrections(entries: Entry[]): void {
  const earlier: DraftOrder[] = [];
  /** The orders of the latest message that had any or, outside a chat, of the latest such line. */
  let last: DraftOrder[] = [];
  let lastSource: unknown;
  for (const [place, entry] of entries.entries()) {
    const latest = last.at(-1);
    // "Cancel 024…" refers to that number's order, which `flagRepeats` finds.
    const namesItsOrder = entry.doubt === "cancelled" && entry.orders[0]?.phone;
    if (saysCorrection(entry) && !namesItsOrder && earlier[0]) {
      // "2gb not 5gb" is about the last order only if that has one of the two sizes.
      const fitsLast = !entry.sizes[1] || (latest && hasSize(latest, entry.sizes));
      const corrected = aboutLast.test(entry.shape) && fitsLast ? last : earlier;
      for (const order of corrected.splice(0)) markCorrected(order, entry);
      // A correction is shown beside the order that it corrects, so it needs no row of its own.
      entry.orders = entry.orders.filter(({ phone }) => phone);
    } else if (latest && isImplicitCorrection(entry, latest, entries[place + 1]))
      for (const order of last.splice(0)) markCorrected(order, entry);

    const source = entry.from.message?.sender ? entry.from.message : entry;
    for (const order of entry.orders.filter(({ phone, doubt }) => phone && doubt !== "repeatedNumber")) {
      if (lastSource !== source) [last, lastSource] = [[], source];
      last.push(order);
      earlier.push(order);
    }
  }
}

/** In a chat, a "not", or a size, number or network that belongs to no order, may also be a correction. */
function isImplicitCorrection(entry: Entry, latest: DraftOrder, next: Entry | undefined): boolean {
  const { role, from, orders, networks, doubt } = entry;
  if (!from.message?.sender || doubt === "question" || role === "order") return false;
  if (role === "remark" && doubt === "denial") return true;
  if (role === "size") return orders.length > 0 && !hasSize(latest, entry.sizes);
  if (role === "number") return !orders[0]?.size && !orders[0]?.doubt && /\p{L}/u.test(from.body);
  const isHeadingForNext = role === "heading" && next;
  return !isHeadingForNext && networks.some((network) => network !== (latest.networks[0] ?? network));
}

/**
 * Flags repeated phone numbers. In a chat, a repeat in a later message may be a reply, a reminder or a
 * change. In a plain list, a repeat counts as a change only if its line says so.
 */
export function flagRepeats(entries: Entry[]): void {
  const firsts = new Map<string | undefined, { order: DraftOrder; message: Message | undefined }>();
  for (const entry of entries) {
    const { message } = entry.from;
    for (const order of entry.orders.filter(receiverOf)) {
      const first = firsts.get(receiverOf(order));
      if (!first) {
        firsts.set(receiverOf(order), { order, message });
        continue;
      }
      const isLaterMessage = message?.sender && first.message !== message;
      if (isLaterMessage) order.doubt ??= "repeatedNumber";
      const isChanged =
        isLaterMessage && first.message?.sender === message.sender && differs(first.order, order);
      if (isChanged || saysCorrection(entry)) markCorrected(first.order, entry);
    }
  }
}

/** A table row's status or note applies to that row only, so it never corrects another. */
function saysCorrection({ from, doubt }: Entry): boolean {
  return !from.isRow && isCorrection(doubt);
}

function differs(first: DraftOrder, { size, networks }: DraftOrder): boolean {
  const isOtherSize = size && first.size && !hasSize(first, [size]);
  return isOtherSize || networks.some((network) => !first.networks.includes(network));
}

function hasSize({ size }: DraftOrder, sizes: Size[]): boolean {
  return !!size && sizes.map(megabytesOf).includes(megabytesOf(size));
}

function markCorrected(order: DraftOrder, { from }: Entry): void {
  if (order.doubt) return;
  order.doubt = "corrected";
  // The order is shortened so that the row still shows the correction.
  order.text = `${order.text.slice(0, 70)} … ${from.body.slice(0, maxShownLength)}`;
}
