import type { Network } from "#values/networks";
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
}

type Phone = NonNullable<Wanted["phone"]>;

const totalWord = /^(?:(?:sub|grand)?totals?|sum|balance|altogether)$/;
/** A sentence that mentions a size is not half an order. */
const mostWordsBesideSize = 3;

/** The orders in some lines. It stops once it has more than `limit`. */
export function readLines(lines: readonly Line[], limit: number): Wanted[] {
  const found: Wanted[] = [];
  const isNumbered = numberedLines(lines);
  let halves: Wanted[] = [];
  let heading: Network[] = [];
  const pair = (): void => {
    for (const wanted of pairHalves(halves)) found.push(wanted);
    halves = [];
  };

  for (const [place, { line, text, picked = text, isWhole }] of lines.entries()) {
    if (found.length > limit || halves.length > 2 * limit + 1) break;
    if (!/[\p{L}\p{N}]/u.test(picked)) continue;
    const scan = scanLine(picked);
    const mentions = meant(scan, isNumbered(place));
    const [phones, sizes] = [mentions.filter(isPhone), sizesIn(mentions)];
    const networks = scan.networks.length > 0 ? scan.networks : heading;
    const base = { line, text, networks, doubt: scan.doubt, phone: undefined, size: undefined };

    if (phones.length > 0 && (sizes.length > 0 || isWhole || phones.some(({ phone }) => !phone.ok))) {
      pair();
      for (const order of ordersOnLine(scan, mentions))
        found.push({ ...base, ...order, doubt: scan.doubt ?? order.doubt });
    } else if (phones.length > 0) {
      for (const phone of phones) halves.push({ ...base, phone });
    } else if (isWhole && sizes.length > 0) {
      pair();
      found.push({ ...base, size: sizes[0] });
    } else if (isHalfOrder(scan, sizes)) {
      halves.push({ ...base, size: sizes[0], networks: scan.networks, ...(sizes.length > 1 && twoSizes) });
    } else if (scan.networks.length === 1 && scan.words.length === 0) {
      heading = scan.networks;
    }
  }
  pair();
  return found;
}

const twoSizes = { doubt: "This has more than one number that could be the size.", size: undefined };
const isPhone = (mention: Mention): mention is Phone => mention.kind === "phone";
const sizesIn = (mentions: Mention[]): Size[] =>
  mentions.flatMap((one) => (one.kind === "size" ? one.size : []));

/** Whether a line starts with a bare number that counts on from a neighbour's. */
function numberedLines(lines: readonly Line[]): (place: number) => boolean {
  const lead = (place: number): number =>
    Number(/^\W{0,3}(\d{1,4})[^\d.]/.exec(lines[place]?.text ?? "")?.[1]);
  return (place) => lead(place) === lead(place - 1) + 1 || lead(place) + 1 === lead(place + 1);
}

/** Leaves out a row number, a price beside a size with its unit, and a long number that is plainly an id. */
function meant({ mentions }: Scan, isNumbered: boolean): Mention[] {
  const hasPhone = mentions.some((one) => isPhone(one) && one.phone.ok);
  const isId = (one: Mention): boolean => isPhone(one) && !one.phone.ok && !/^(?:0[25]|2|5)/.test(one.typed);
  const kept = hasPhone ? mentions.filter((one) => !isId(one)) : mentions;
  const [phoneCount, sizes] = [kept.filter(isPhone).length, sizesIn(kept)];
  if (sizes.length <= phoneCount) return kept;
  const isBare = (one: Mention | undefined): boolean => one?.kind === "size" && !one.size.unit;
  if (sizes.some(({ unit }) => unit)) {
    // In "0240000011 1 5GB" the 1 may be half of 1.5, or a digit too many.
    const isSuspect = (place: number): boolean =>
      kept[place - 1]?.kind === "phone" && (kept[place + 1]?.at ?? 0) - (kept[place]?.at ?? 0) === 2;
    return kept.filter((one, place) => !isBare(one) || isSuspect(place));
  }
  return isNumbered && phoneCount > 0 && isBare(kept[0]) ? kept.slice(1) : kept;
}

function ordersOnLine({ words }: Scan, mentions: Mention[]): Partial<Wanted>[] {
  const [phones, sizes] = [mentions.filter(isPhone), sizesIn(mentions)];
  const takeTurns = mentions.every((one, place) => one.kind !== mentions[place + 1]?.kind);
  if (takeTurns && phones.length === sizes.length)
    return phones.map((phone, place) => ({ phone, size: sizes[place] }));
  const isShared = sizes.length === 1 && words.some((word) => ["each", "both", "all"].includes(word));
  if (isShared || sizes.length === 0) return phones.map((phone) => ({ phone, size: sizes[0] }));
  const doubt = phones.length > 1 ? "It is not clear which size goes to which number." : twoSizes.doubt;
  return phones.map((phone) => ({ phone, doubt }));
}

function isHalfOrder({ words }: Scan, sizes: Size[]): boolean {
  if (sizes.length === 0 || words.some((word) => totalWord.test(word))) return false;
  return sizes.some(({ unit }) => unit) ? words.length <= mostWordsBesideSize : words.length === 0;
}
