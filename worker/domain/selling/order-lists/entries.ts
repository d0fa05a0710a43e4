import { groupBy } from "#values/group-by";
import { type DraftOrder, mentionKey } from "./draft-order";
import type { Line } from "./line";
import { type Mention, type Scan, scanLine } from "./scan-line";
import type { Size } from "./tokens";

/** A classified line. A line with only a number or only a size is a "half", which `pairHalves` completes. */
export interface Entry extends Pick<Scan, "networks" | "shape" | "doubt"> {
  from: Line;
  role: "order" | "number" | "size" | "heading" | "remark";
  wordCount: number;
  /** The first three sizes on the line, which is as many as a correction mentions. */
  sizes: Size[];
  /** The orders on the line. Later steps complete them or flag them. */
  orders: DraftOrder[];
}

/** With one of these words, a line that names a network is a remark and no heading: "MTN is slow today". */
const sentenceWord = /\b(?:is|dey|no|can|you|it)\b/;
const totalOrQuote =
  /\b(?:(?:sub|grand)?totals?|sum|balance|altogether)\b|SIZE (?:is|costs?|goes for) (?:N\b|PRICE)/;

/** Classifies each line. Returns undefined as soon as there are over twice `limit` phone numbers. */
export function readEntries(lines: readonly Line[], limit: number): Entry[] | undefined {
  const entries: Entry[] = [];
  // A cache: short lines such as "5gb" repeat often, and cost the most to scan for their length.
  const shortLines = new Map<string, Scan>();
  let [phoneCount, isNumbered] = [0, false];
  for (const [place, line] of lines.entries()) {
    const scan = shortLines.get(line.body) ?? scanLine(line.body);
    if (line.body.length < 10) shortLines.set(line.body, scan);
    const phones = scan.mentions.filter(isPhone).length;
    phoneCount += phones;
    if (phoneCount > 2 * limit) return undefined;
    // In `1 024…` above `2 024…` the first figure is a size, unless something shows that it is a row number.
    const above = entries.at(-1);
    const hasOtherSize =
      scan.mentions.length > 2 * phones || (above?.role === "size" && above.shape.includes("SIZE"));
    isNumbered =
      phones > 0 && /^\W*N /.test(scan.shape) && isRowNumber(lines, place, isNumbered || hasOtherSize);
    entries.push(toEntry(line, scan, relevantMentions(scan.mentions.slice(isNumbered ? 1 : 0), line)));
  }
  return entries;
}

/**
 * Whether a line's first figure is in sequence with its neighbours'. If row numbers are expected, one
 * neighbour is enough. Otherwise the sequence must start here with 1, 2, 3.
 */
function isRowNumber(lines: readonly Line[], place: number, isExpected: boolean): boolean {
  const [before, own = 0, next, third] = [-1, 0, 1, 2].map((step) =>
    Number(/^\W{0,3}(\d{1,4})[^\d.]/.exec(lines[place + step]?.body ?? "")?.[1]),
  );
  return isExpected
    ? before === own - 1 || next === own + 1
    : before !== 1 && own === 1 && next === 2 && third === 3;
}

const isPhone = (one: Mention) => one.kind === "phone";
const isSize = (one: Mention) => one.kind === "size";

/** Drops a long number that is clearly an id, a value given by two columns, and a price beside a size. */
function relevantMentions(all: Mention[], { isRow }: Line): Mention[] {
  if (all.length < 2) return all;
  const hasPhone = all.some((one) => isPhone(one) && one.phone.ok);
  const kept = all.filter((one) => !hasPhone || isSize(one) || one.phone.ok || /^0?[25]/.test(one.text));
  if (isRow) return [...new Map(kept.map((one) => [mentionKey(one), one])).values()];
  const sizes = kept.filter(isSize);
  if (2 * sizes.length <= kept.length || !sizes.some(({ size }) => size.unit)) return kept;
  // In `0240000011 1 5GB` the 1 may be half of 1.5, or a digit too many.
  const isSuspect = (at: number) =>
    kept[at - 1]?.kind === "phone" && kept[at]?.text.length === 1 && kept[at + 1];
  return kept.filter((one, at) => isPhone(one) || one.size.unit || isSuspect(at));
}

function toEntry(from: Line, scan: Scan, mentions: Mention[]): Entry {
  const { networks, words, shape } = scan;
  const phones = mentions.filter(isPhone);
  const sizes = mentions
    .filter(isSize)
    .slice(0, 3)
    .map(({ size }) => size);
  // In a chat, "send 20 to 024…" is how the agent asks for money.
  const isPayment = from.message?.sender && /\bN to [a-z ]{0,20}PHONE/.test(shape);
  const doubt = from.doubt ?? scan.doubt ?? (isPayment ? "contact" : undefined);
  const entry = (role: Entry["role"], orders: Partial<DraftOrder>[] = []): Entry => {
    const { line, text } = from;
    const drafts = orders.map((order) => ({ line, text, networks, ...order, doubt: doubt ?? order.doubt }));
    return { from, role, networks, wordCount: words.length, shape, sizes, doubt, orders: drafts };
  };

  if (phones.length > 0) {
    // A number alone gets its size from another line, unless it is in a question or is one to call or pay.
    const isAside = doubt === "question" || doubt === "contact";
    const isHalf = sizes.length === 0 && !from.isRow && !isAside && phones.every(({ phone }) => phone.ok);
    return entry(isHalf ? "number" : "order", ordersOnLine(mentions, shape));
  }
  if (from.isRow && sizes[0]) return entry("order", [{ size: sizes[0] }]);
  // "Cancel it" gets a row of its own, in case no order is found for it.
  if (doubt === "cancelled" && !sizes[0]) return entry("remark", [{}]);
  // "Can you send 5gb to my number?" is a request, although it is put as a question.
  const isQuestion = doubt === "question" && !/(?:my|this) (?:number|line)/.test(shape);
  if (isQuestion || totalOrQuote.test(shape)) return entry("remark");
  // "Telecel 5" is half an order, "Telecel (5)" a heading with its count, and "Kofi 5" a remark.
  if (shape.includes("SIZE") || (sizes[0] && words.length === 0 && !shape.includes("( N )")))
    return entry("size", [sizes[1] ? { doubt: "twoSizes" } : { size: sizes[0] }]);
  const isHeading = networks.length === 1 && !doubt && !sentenceWord.test(shape);
  return entry(isHeading ? "heading" : "remark");
}

function ordersOnLine(mentions: Mention[], shape: string): Partial<DraftOrder>[] {
  const [phones, sizes] = [mentions.filter(isPhone), mentions.filter(isSize)];
  const alternate =
    phones.length === sizes.length && mentions.every((one, at) => one.kind !== mentions[at + 1]?.kind);
  const isClear = alternate || sizes.length === 0 || (sizes.length === 1 && isSharedSize(shape));
  const doubt = phones.length > 1 ? "whichSize" : "twoSizes";
  // In "024… 5, 020… 10 Telecel" the network may be the last order's alone. "MTN:" is for the whole line.
  const isNetworkUnsure = phones.length > 1 && /^(?![^A-Z]*NETWORK[^P]*(?::|each)).*NETWORK/.test(shape);
  return phones.map((phone, place) =>
    isClear ? { phone, size: (sizes[place] ?? sizes[0])?.size, isNetworkUnsure } : { phone, doubt },
  );
}

/** Whether a line's size is for several numbers, as in "2GB each". */
export function isSharedSize(shape: string): boolean {
  return /\b(?:each|both|all)\b/.test(shape);
}

/** Groups one sender's entries by message. A plain list counts as one message. */
export function byMessage(entries: Entry[]): Entry[][] {
  return [...groupBy(entries, ({ from }) => from.message?.sender && from.message).values()];
}

/** In `Kofi: 024…` above `Ama: 5gb` there are no time stamps, but the names may still be senders. */
export function mayBeDifferentSenders({ from: { message } }: Entry, { from }: Entry): boolean {
  return !!message && !message.sender && !!from.message && from.message !== message;
}
