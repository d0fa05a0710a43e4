import { mayBeCancelled } from "./doubts";
import { type Heading, headingIn, underHeadings, unlessPrefixAgrees } from "./headings";
import { pairHalves } from "./pair-halves";
import { type Mention, type Scan, type Size, scanLine } from "./scan-line";
import type { Wanted } from "./wanted";

export interface Line {
  line: number;
  /** What a person sees. */
  text: string;
  /** What to read, when a table's header has picked it out of the row. */
  picked?: string;
  /** A table's row, which never goes on in the next one. */
  isWhole?: boolean;
  /** Raised by cells that are not read. */
  doubt?: string | undefined;
  /** Something is written in its network column. */
  namesNetwork?: boolean;
}

type Phone = NonNullable<Wanted["phone"]>;

const totalWord = /^(?:(?:sub|grand)?totals?|sum|balance|altogether)$/;
/** More than a form with name, number, size, network and payment needs. It bounds the work on a flood of lines. */
const linesAnOrder = 10;
const tooLong = "The list is too long, and was not read from this line on. Send the rest separately.";
const unknownNetwork = "Its network is not one that we know. Write MTN, Telecel or AirtelTigo.";
const pastSection =
  "It is not clear whether the size above is meant for this number. Write its size beside it.";
/** In a remark, these lead to another size or to the sender's own number. */
const endsSection = /\b(?:[gm]b|gigs?|call|whatsapp|momo (?:no|number))\b/i;
/** These do so only once the size has had a number: before that, they are a form's other lines. */
const signsOff = /\b(?:thanks?|regards|momo)\b/i;
/** A sentence that mentions a size is not half an order. */
const mostWordsBesideSize = 3;

/** The orders in some lines. It stops once it has more than `limit`. */
export function readLines(all: readonly Line[], limit: number): Wanted[] {
  const lines = all.filter(({ text, picked = text }) => /[\p{L}\p{N}🔟]/u.test(picked));
  const found: Wanted[] = [];
  const headings: Heading[] = [];
  let halves: Wanted[] = [];
  let wasCounted = false;
  let isPastSection = false;
  const pair = (): void => {
    for (const wanted of pairHalves(halves)) found.push(wanted);
    halves = [];
    isPastSection = false;
  };

  for (const [place, { line, text, picked = text, isWhole, doubt, namesNetwork }] of lines.entries()) {
    if (found.length > limit) break;
    if (place === linesAnOrder * limit) {
      pair();
      found.push({ line, text, networks: [], phone: undefined, size: undefined, doubt: tooLong });
      break;
    }
    if (halves.length > 2 * limit + 1) pair();
    const scan = scanLine(picked);
    // Under a size, after a row that had both, or in 1, 2, 3, a number that counts on is a row's and no size.
    const isNumbered = countsOn(lines, place);
    const isCounted: boolean =
      isNumbered && (wasCounted || Boolean(halves[0]?.size?.unit) || startsCounting(lines, place));
    const mentions = meant(scan, isNumbered, isCounted);
    wasCounted = isNumbered && isBare(scan.mentions[0]) && mentions[0] !== scan.mentions[0];
    const [phones, sizes] = [mentions.filter(isPhone), sizesIn(mentions)];
    const [network] = scan.networks;
    const base = {
      line,
      text,
      networks: scan.networks,
      doubt: doubt ?? scan.doubt ?? (namesNetwork && !network ? unknownNetwork : undefined),
      phone: undefined,
      size: undefined,
    };
    // "No Telecel today" is a remark.
    const heading = /^\W{0,3}no [a-z]/i.test(text) ? undefined : headingIn(scan);
    // "Telecel 5" is half an order, and "Telecel (5)" a heading with its count.
    const hasSize = sizes.length > 0 && !/\(\d+\)/.test(text);

    if (phones.length > 0 && (sizes.length > 0 || isWhole || phones.some(({ phone }) => !phone.ok))) {
      pair();
      // In "0240000011 5, 0200000012 10 Telecel" the network may be the last order's alone.
      const mayBeOthers = network && phones.length > 1 && scan.networks.length === 1 && !headsLine(picked);
      for (const order of ordersOnLine(scan, mentions).slice(0, limit + 1)) {
        const whose = mayBeOthers ? unlessPrefixAgrees(order.phone, network) : undefined;
        found.push({ ...base, ...order, doubt: base.doubt ?? order.doubt ?? whose });
      }
    } else if (phones.length > 0) {
      if (isPastSection) base.doubt ??= pastSection;
      for (const phone of phones.slice(0, limit + 1)) halves.push({ ...base, phone });
    } else if (heading && !hasSize) {
      if (halves[0]?.size && halves[0].networks.length > 0) pair();
      headings.push({ line, network: heading });
    } else if (isWhole && sizes.length > 0) {
      pair();
      found.push({ ...base, size: sizes[0] });
    } else if (isHalfOrder(scan, sizes)) {
      isPastSection = false;
      halves.push({ ...base, size: sizes[0], isShared: isShared(scan), ...(sizes.length > 1 && twoSizes) });
    } else if (scan.doubt === mayBeCancelled && found.length + halves.length > 0) {
      pair();
      found.push({ ...base, doubt: "This may cancel an order above it. Check those, then remove this." });
    } else {
      // A remark may start another section, so what was written above is not trusted past it.
      const isEnd =
        sizes.some(({ unit }) => unit) ||
        endsSection.test(text) ||
        (halves.at(-1)?.phone && signsOff.test(text));
      if (halves[0]?.size?.unit && isEnd) isPastSection = true;
      const above = headings.at(-1);
      if (above && scan.networks.some((named) => named !== above.network)) above.unsureFrom ??= line;
    }
  }
  pair();
  return underHeadings(found, headings);
}

const twoSizes = { doubt: "This has more than one number that could be the size.", size: undefined };
const isPhone = (mention: Mention): mention is Phone => mention.kind === "phone";
const isBare = (one: Mention | undefined): boolean => one?.kind === "size" && !one.size.unit;
const isShared = ({ words }: Scan): boolean => words.some((word) => ["each", "both", "all"].includes(word));
const sizesIn = (mentions: Mention[]): Size[] =>
  mentions.flatMap((one) => (one.kind === "size" ? one.size : []));

/** Whether a line starts with a bare number that counts on from a neighbour's. */
function countsOn(lines: readonly Line[], place: number): boolean {
  const own = leadOf(lines[place]);
  return own === leadOf(lines[place - 1]) + 1 || own + 1 === leadOf(lines[place + 1]);
}

function startsCounting(lines: readonly Line[], place: number): boolean {
  // 1, 1, 2, 3 are sizes in order.
  if (leadOf(lines[place - 1]) === 1) return false;
  return [1, 2, 3].every((count) => leadOf(lines[place + count - 1]) === count);
}

/** Whether a line opens as "MTN:" or "MTN 2GB each" does, with a network for all that follows. */
function headsLine(text: string): boolean {
  const [opening = ""] = /^[^:]{1,30}?(?::|\beach\b)/i.exec(text) ?? [];
  const { networks, mentions } = scanLine(opening);
  return networks.length > 0 && !mentions.some(isPhone);
}

function leadOf(line: Line | undefined): number {
  return Number(/^\W{0,3}(\d{1,4})[^\d.]/.exec(line?.text ?? "")?.[1]);
}

/** Leaves out a row number, a price beside a size with its unit, and a long number that is plainly an id. */
function meant({ mentions }: Scan, isNumbered: boolean, isCounted: boolean): Mention[] {
  const hasPhone = mentions.some((one) => isPhone(one) && one.phone.ok);
  const isId = (one: Mention): boolean => isPhone(one) && !one.phone.ok && !/^(?:0[25]|2|5)/.test(one.typed);
  const kept = hasPhone ? mentions.filter((one) => !isId(one)) : mentions;
  const [phoneCount, sizes] = [kept.filter(isPhone).length, sizesIn(kept)];
  if (sizes.length <= phoneCount) return isCounted && isBare(kept[0]) ? kept.slice(1) : kept;
  if (sizes.some(({ unit }) => unit)) {
    // In "0240000011 1 5GB" the 1 may be half of 1.5, or a digit too many.
    const isSuspect = (place: number): boolean =>
      kept[place - 1]?.kind === "phone" && (kept[place + 1]?.at ?? 0) - (kept[place]?.at ?? 0) === 2;
    return kept.filter((one, place) => !isBare(one) || isSuspect(place));
  }
  return isNumbered && phoneCount > 0 && isBare(kept[0]) ? kept.slice(1) : kept;
}

function ordersOnLine(scan: Scan, mentions: Mention[]): Partial<Wanted>[] {
  const [phones, sizes] = [mentions.filter(isPhone), sizesIn(mentions)];
  const takeTurns = mentions.every((one, place) => one.kind !== mentions[place + 1]?.kind);
  if (takeTurns && phones.length === sizes.length)
    return phones.map((phone, place) => ({ phone, size: sizes[place] }));
  if ((sizes.length === 1 && isShared(scan)) || sizes.length === 0)
    return phones.map((phone) => ({ phone, size: sizes[0] }));
  const doubt = phones.length > 1 ? "It is not clear which size goes to which number." : twoSizes.doubt;
  return phones.map((phone) => ({ phone, doubt }));
}

function isHalfOrder({ words }: Scan, sizes: Size[]): boolean {
  if (sizes.length === 0 || words.some((word) => totalWord.test(word))) return false;
  return sizes.some(({ unit }) => unit)
    ? words.length <= mostWordsBesideSize || words.includes("each")
    : words.length === 0;
}
