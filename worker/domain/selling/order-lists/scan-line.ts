import type { Network } from "#values/networks";
import type { Doubt } from "./doubts";
import { findDoubt } from "./phrases";
import { type Token, tokenize } from "./tokens";

export type Mention = Extract<Token, { kind: "phone" | "size" }>;

/** The contents of one line, before any of it is made into an order. */
export interface Scan {
  /** Its phone numbers and sizes, in the order written. */
  mentions: Mention[];
  networks: Network[];
  /** The words that are not fillers, such as names and chatter, as typed. */
  words: string[];
  /** The line with a label for each figure, for rules to match: `send SIZE to PHONE ?`. A bare number is `N`. */
  shape: string;
  doubt: Doubt | undefined;
}

/** Common words that accompany an order and add no meaning. */
const fillers = new Set(
  `a abeg add afternoon also am and are asap at below beneficiary boss bossu bro bundle bundles buy can
  capacity chale contact data dear do evening for gb get give good hello hi hurry i is it just kindly like
  line list load me morning my need network no now number numbers of offer ok okay on one ones only order
  orders own package phone plan please pls plz receiver recipient send sir size thank thanks the these
  this to today top up urgent urgently volume want would you`.split(/\s+/),
);

export function scanLine(line: string): Scan {
  const tokens = tokenize(line);
  const networks = tokens.filter((token) => token.kind === "network").map(({ network }) => network);
  const allWords = tokens.filter(({ kind }) => kind === "word").map(({ text }) => text);
  const words = allWords.filter((word) => !isFiller(word));
  const shape = tokens.map(labelOf).join(" ");
  // "AT" is both a network and an English word. It is taken as the word when it comes before a price, or when
  // the line has other words and it is in lower case or followed by a word.
  const isWord =
    /SIZE at N/.test(shape) || (words[0] && (!allWords.includes("AT") || /\bat [a-z]/.test(shape)));
  if (/\bat\b/.test(shape) && !isWord && networks.length === 0) networks.push("AirtelTigo");
  const mentions = tokens.filter((token) => token.kind === "phone" || token.kind === "size");
  return { mentions, networks: [...new Set(networks)], words, shape, doubt: findDoubt(line, shape, words) };
}

export function isFiller(word: string): boolean {
  return fillers.has(word.toLowerCase());
}

function labelOf(token: Token): string {
  if (token.kind === "word" || token.kind === "mark") return token.text.toLowerCase();
  return token.kind === "size" && !token.size.unit ? "N" : token.kind.toUpperCase();
}
