import type { AmountName } from "#values/packages";
import type { Section } from "./price-row";
import { levelsIn, networksIn, otherWords } from "./words";

/** Where to pay or whom to call, which names a network and heads nothing. */
const contactLine = /\d(?:[ -]?\d){8}|\b(?:momo|mobile money|cash|pay|payments?|call|dial)\b/i;
const unsoldNetwork = /\b(?:glo|surfline|expresso|9mobile)\b/i;
/** Shops give these to different levels. */
const unknownLevel = /^(?:dealer|wholesale|vendor|distributor|vip|member)s?$/i;
/** In a sentence, only these name a level: "Dear agents" and "Become an agent" do not. */
const levelPhrase =
  /(?:super[ -]?)?\w+'?s?'? (?:price|rate)|\b(?:prices?|rates?|list) for (?:super[ -]?)?\w+/gi;

/** Follows a list's headings, and says which network and level the next prices are for. */
export class Headings {
  section: Section;
  /** The levels that go on under a new network. None, once one network has had a level heading of its own. */
  #lasting: AmountName[];
  /** A level was named, and neither a network nor a price has followed yet. */
  #isLevelOpen = false;

  constructor(readonly chosen: Section) {
    this.section = chosen;
    this.#lasting = chosen.levels;
  }

  /** Takes a line without prices. Returns whether it was a heading. */
  read(text: string): boolean {
    if (contactLine.test(text)) return false;
    // Nothing of one sheet heads the next.
    if (/^sheet:/i.test(text)) [this.section, this.#lasting] = [this.chosen, this.chosen.levels];
    const networks = networksIn(text);
    const words = otherWords(text);
    const isPlain = words.length === 0;
    const isUnknownLevel = !isPlain && words.every((word) => unknownLevel.test(word));
    const levels = levelsIn(isPlain ? text : (text.match(levelPhrase) ?? []).join(" "));
    const namesNetwork = networks.length > 0 || unsoldNetwork.test(text);
    if (namesNetwork) {
      if (this.#isLevelOpen && levels.length === 0) this.#lasting = this.section.levels;
      this.section = { network: networks.length === 1 ? networks[0] : undefined, levels: this.#lasting };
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
  }
}
