// Classifies a chat message, using the same scanner that reads order lists.

import { splitLines } from "#domain/kernel/spreadsheets";
import type { PricedPackage } from "#domain/selling/catalog";
import { doubtMessages, megabytesOf, scanLine } from "#domain/selling/order-lists";
import type { Network } from "#values/networks";
import { offerKey } from "#values/sizes";

export interface OrderSigns {
  /** It has other words too, such as a name, a greeting or a complaint. */
  hasOtherWords: boolean;
  /** It says something like "not received", which suggests that it is not an order. */
  hasDoubt: boolean;
}

/** Undefined unless the message has both a phone number and a size. */
export function signsOfOrder(text: string): OrderSigns | undefined {
  const scans = splitLines(text).map(scanLine);
  const mentions = scans.flatMap((scan) => scan.mentions);
  const hasUnit = mentions.some((one) => one.kind === "size" && one.size.unit);
  // Without a unit, a broken number and a stray digit are more likely one mistyped number.
  const hasPhone = mentions.some((one) => one.kind === "phone" && (one.phone.ok || hasUnit));
  if (!hasPhone || !mentions.some(({ kind }) => kind === "size")) return undefined;
  return {
    hasOtherWords: scans.some(({ words }) => words.length > 0),
    hasDoubt: scans.some(({ doubt }) => doubt && doubt !== "question" && doubt !== "sentence"),
  };
}

/** A typed answer to "Which network?" or "Which bundle?", such as `mtn`, `5gb` or `mtn 5`. */
export interface Choice {
  network: Network | undefined;
  hasSize: boolean;
  /** Why the size is too doubtful to use. */
  problem: string | undefined;
  /** The packages that it matches, by name or else by size. */
  among(packages: readonly PricedPackage[]): PricedPackage[];
}

/** Undefined when the message has a phone number, which makes it more than a choice. */
export function readChoice(text: string): Choice | undefined {
  const { mentions, networks, doubt } = scanLine(text);
  if (mentions.some(({ kind }) => kind === "phone")) return undefined;
  const [size, second] = mentions.flatMap((one) => (one.kind === "size" ? one.size : []));
  const problem = doubt ?? (second || networks.length > 1 ? "unclearSize" : undefined);
  return {
    network: networks[0],
    hasSize: size !== undefined,
    problem: problem && doubtMessages[problem],
    among(packages) {
      const named = packages.filter(({ offer }) => offerKey(offer) === offerKey(text));
      if (named.length > 0 || !size || problem) return named;
      return packages.filter(({ sizeMb }) => sizeMb === megabytesOf(size));
    },
  };
}
