import type { AmountName } from "#values/packages";
import type { Section } from "./price-row";
import { levelsIn, networksIn, otherWords, unknownLevel } from "./words";

/** Where to pay or whom to call, which names a network and heads nothing. */
const contactLine = /\d(?:[ -]?\d){8}|\b(?:momo|mobile money|cash)\b/i;
/** The same, unless the line starts with its network: "Telecel (pay first)" is a heading. */
const instruction = /\b(?:pay|payments?|call|dial)\b/i;
const denial = /\b(?:not|except)\b/i;
/** A line with more words of its own than this is a sentence. */
const maxHeadingWords = 3;
const unsoldNetwork = /\b(?:glo|surfline|expresso|9mobile)\b/i;
/** In a sentence, only these name a level: "Dear agents" and "Become an agent" do not. */
const levelPhrase =
  /(?:super[ -]?)?\w+'?s?'? (?:price|rate|package|bundle|offer|promo)|\b(?:prices?|rates?|list) for (?:super[ -]?)?\w+/gi;

/** Follows a list's headings, and says which network and level the next prices are for. */
export class Headings {
  section: Section;
  /** The levels that go on under a new network. None, once one network has had a level heading of its own. */
  #lasting: AmountName[];
  /** A level was named, and neither a network nor a price has followed yet. */
  #isLevelOpen = false;
  #hasPrices = false;

  constructor(readonly chosen: Section) {
    this.section = chosen;
    this.#lasting = chosen.levels;
  }

  /** Takes a line without prices. Returns whether it was a heading. */
  read(text: string): boolean {
    const startsWithNetwork = networksIn(/[\p{L}][\p{L}\d.&]*/u.exec(text)?.[0] ?? "").length > 0;
    if (contactLine.test(text) || (instruction.test(text) && !startsWithNetwork)) return false;
    // Nothing of one sheet heads the next.
    if (/^sheet:/i.test(text)) [this.section, this.#lasting] = [this.chosen, this.chosen.levels];
    const networks = networksIn(text);
    const words = otherWords(text);
    const isPlain = words.length === 0;
    const phrases = isPlain ? text : (text.match(levelPhrase) ?? []).join(" ");
    const levels = levelsIn(phrases);
    const isUnknownLevel =
      (!isPlain && words.every((word) => unknownLevel.test(word))) ||
      (levels.length === 0 && (unknownLevel.test(phrases) || this.#hintsAtLevel(text, words)));
    const namesNetwork = networks.length > 0 || unsoldNetwork.test(text);
    if (namesNetwork) {
      if (this.#isLevelOpen && levels.length === 0) this.#lasting = this.section.levels;
      // "Not for MTN SIMs" under Telecel may or may not start another network's prices.
      const isAside = !startsWithNetwork && (words.length > maxHeadingWords || denial.test(text));
      const isClear =
        networks.length === 1 && !(isAside && this.#hasPrices && networks[0] !== this.section.network);
      this.section = { network: isClear ? networks[0] : undefined, levels: this.#lasting };
      this.#isLevelOpen = false;
    }
    if (levels.length > 0 || isUnknownLevel) {
      this.section = { ...this.section, levels: isUnknownLevel ? [] : levels };
      // A row of column names holds for every network under it.
      this.#lasting = levels.length > 1 && isPlain ? levels : [];
      this.#isLevelOpen = networks.length !== 1;
    }
    return namesNetwork || levels.length > 0 || isPlain;
  }

  notePrices(): void {
    this.#isLevelOpen = false;
    this.#hasPrices = true;
  }

  /** A network's heading, such as "MTN for agents today", mentions a level other than the one that would hold. */
  #hintsAtLevel(text: string, words: string[]): boolean {
    if (networksIn(text).length === 0 || words.length > maxHeadingWords) return false;
    return unknownLevel.test(text) || levelsIn(text).some((level) => !this.#lasting.includes(level));
  }
}
