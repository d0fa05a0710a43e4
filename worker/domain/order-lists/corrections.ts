import { networkOfPrefix } from "#values/phone";
import { doubts } from "./doubts";
import type { Entry } from "./entries";
import { megabytesOf, receiverOf, type Wanted } from "./wanted";

const pointsFurther =
  /\b(?:first|second|third|st|nd|rd|all|both|every\w*|them|those|earlier|orders)\b|(?:the|my) SIZE/;

/** Doubts the orders that their sender may since have changed. A correction is never applied. */
export function doubtCorrected(entries: Entry[]): void {
  /** The sender's orders so far, and those of the last message that had any. Outside a chat, the last line. */
  let [earlier, last]: [Wanted[], Wanted[]] = [[], []];
  let lastFrom: unknown;
  entries.forEach((entry, place) => {
    const { from, orders, sizes, shape } = entry;
    if (mayCorrect(entry, last, entries[place + 1])) {
      const isAboutOther = sizes.length > 1 && !last.some((order) => hasSizeIn(order, entry));
      for (const order of pointsFurther.test(shape) || isAboutOther ? earlier.splice(0) : last.splice(0))
        doubt(order, entry);
      // It is shown beside the order that it corrects, and needs no row of its own.
      if (entry.role === "size" && lastFrom && entry.doubt) entry.orders = [];
    }
    const own = orders.filter(({ phone }) => phone);
    if (own.length === 0) return;
    const source = from.message?.sender ? from.message : from;
    if (source !== lastFrom) [last, lastFrom] = [[], source];
    for (const list of [earlier, last]) list.push(...own);
  });
}

/** By its words, or in a chat by giving a size, number or network that belongs to no other order. */
function mayCorrect(entry: Entry, last: Wanted[], next: Entry | undefined): boolean {
  const { role, from, orders, networks, words, doubt } = entry;
  if (from.isRow || doubt === doubts.question) return false;
  if (doubt === doubts.replaces || (doubt === doubts.cancelled && !orders[0]?.phone)) return true;
  const [latest, half] = [last.at(-1), orders[0]];
  if (!from.message?.sender || from.message.isAfterPause || !latest) return false;
  if (role === "size") return !!half && !hasSizeIn(latest, entry);
  if (role === "number") return !half?.size && (words.length > 0 || /[\p{L}*]/u.test(from.body));
  if (role === "order" || !networks[0] || next?.from.message === from.message) return false;
  const isHeadingToo = role === "heading" && latest.networks.length > 0 && !!next;
  if (isHeadingToo || networks[0] === (latest.networks[0] ?? networkOfPrefix(receiverOf(latest) ?? ""))) {
    if (!isHeadingToo) latest.networks = networks;
    return false;
  }
  return true;
}

/** A number that comes again is a reply, a reminder or a change, when it is in a chat or says so. */
export function doubtRepeats(entries: Entry[]): void {
  const seen = new Map<string, { order: Wanted; entry: Entry }[]>();
  for (const entry of entries) {
    const { message, isRow } = entry.from;
    for (const order of entry.orders) {
      const receiver = receiverOf(order);
      if (!receiver) continue;
      const earlier = seen.get(receiver) ?? [];
      const says = !isRow && (entry.doubt === doubts.cancelled || entry.doubt === doubts.replaces);
      const isAgain = message?.sender && earlier[0] && earlier[0].entry.from.message !== message;
      if (isAgain) order.doubt ??= doubts.echo;
      for (const old of says || isAgain ? earlier.filter((one) => !one.order.doubt) : []) {
        const isOwn = old.entry.from.message?.sender === message?.sender;
        if (says || (isOwn && differs(old.order, order))) doubt(old.order, entry);
      }
      earlier.push({ order, entry });
      seen.set(receiver, earlier);
    }
  }
}

function differs(old: Wanted, { size, networks }: Wanted): boolean {
  const isOtherSize = size && old.size && megabytesOf(size) !== megabytesOf(old.size);
  return isOtherSize || networks.some((network) => !old.networks.includes(network));
}

function hasSizeIn({ size }: Wanted, { sizes }: Entry): boolean {
  return !!size && sizes.some((named) => megabytesOf(named) === megabytesOf(size));
}

function doubt(order: Wanted, { from }: Entry): void {
  order.doubt ??= doubts.corrected;
  if (order.text.length < 120) order.text += ` … ${from.body.trim().slice(0, 120)}`;
}
