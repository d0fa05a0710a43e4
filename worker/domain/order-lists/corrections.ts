import { networkOfPrefix } from "#values/phone";
import { doubts, isCorrection } from "./doubts";
import type { Entry } from "./entries";
import { megabytesOf, receiverOf, type Wanted } from "./wanted";

const pointsFurther =
  /\b(?:first|second|third|1st|2nd|3rd|all|both|every\w*|them|those|earlier|orders)\b|(?:the|my) SIZE/;

/** Doubts the orders that their sender may since have changed. A correction is never applied. */
export function doubtCorrected(entries: Entry[]): void {
  const earlier: Wanted[] = [];
  /** The orders of the last message that had any. Outside a chat, of the last line. */
  let last: { source: unknown; orders: Wanted[] } | undefined;
  for (const [place, entry] of entries.entries()) {
    const latest = last?.orders.at(-1);
    if (last && latest && mayCorrect(entry, latest, entries[place + 1])) {
      const isAboutOthers = pointsFurther.test(entry.shape) || (entry.sizes[1] && !hasSizeOf(entry, latest));
      for (const order of isAboutOthers ? earlier.splice(0) : last.orders.splice(0)) doubt(order, entry);
      // It is shown beside the order that it corrects, and needs no row of its own.
      if (isCorrection(entry.doubt)) entry.orders = entry.orders.filter(({ phone }) => phone);
    }
    const source = entry.from.message?.sender ? entry.from.message : entry;
    for (const order of entry.orders.filter(({ phone }) => phone)) {
      if (last?.source !== source) last = { source, orders: [] };
      last.orders.push(order);
      earlier.push(order);
    }
  }
}

/** By its words, or in a chat by giving a size, number or network that belongs to no other order. */
function mayCorrect(entry: Entry, latest: Wanted, next: Entry | undefined): boolean {
  const {
    role,
    from,
    orders: [own],
    networks: [network],
    doubt,
  } = entry;
  if (from.isRow || doubt === doubts.question) return false;
  if (doubt === doubts.replaces || (doubt === doubts.cancelled && !own?.phone)) return true;
  if (!from.message?.sender || role === "order") return false;
  if (role === "size") return !!own && !hasSizeOf(entry, latest);
  if (role === "number") return !own?.size && /[\p{L}*]/u.test(from.body);
  const headsMore = role === "heading" && next && (next.from.message === from.message || latest.networks[0]);
  return (
    !!network && !headsMore && network !== (latest.networks[0] ?? networkOfPrefix(receiverOf(latest) ?? ""))
  );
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

function hasSizeOf({ sizes }: Entry, { size }: Wanted): boolean {
  return !!size && sizes.some((named) => megabytesOf(named) === megabytesOf(size));
}

function doubt(order: Wanted, { from }: Entry): void {
  order.doubt ??= doubts.corrected;
  order.text += ` … ${from.body.slice(0, 120)}`;
}
