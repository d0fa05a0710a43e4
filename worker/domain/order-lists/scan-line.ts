import { afa, findNetwork, type Network } from "#values/networks";
import { invalid, type Result } from "#values/result";
import { doubtAbout } from "./doubts";
import { findPhones } from "./find-phones";
import { tidyLine } from "./tidy-line";

export interface Size {
  amount: number;
  /** Null for a bare number, which means GB. */
  unit: "GB" | "MB" | null;
}

export type Mention =
  | { kind: "phone"; at: number; typed: string; phone: Result<string> }
  | { kind: "size"; at: number; size: Size };

/** What one line says, before any of it is made into an order. */
export interface Scan {
  /** In the order written. */
  mentions: Mention[];
  networks: Network[];
  /** Names and chatter, in lower case. */
  words: string[];
  /** Why none of it can be taken at its word. */
  doubt: string | undefined;
}

const sizeWithUnit =
  /(?<!\d)((?:[1-9]\d{0,2},\d{3}|[1-9]\d{0,5}|0)(?:\.\d{1,3})?|0[1-9])[ -]{0,2}(?:(g(?:bs?|ig(?:s|z|abytes?)?)?)|mbs?|meg(?:s|abytes?)?)(?![\p{L}.]\p{L}|\p{L})/giu;
const bareNumber = /(?<![\p{L}\d])\d{1,6}(?:\.\d{1,3})?(?![\p{L}\d])/gu;
const scientific = /(?<![\d.])\d[.,]\d{1,14}e\+?\d{1,2}(?!\d)/gi;
const networkWord =
  /(?<!\p{L})(mtn|tele?cell?|voda(?:fone|phone)?|i-?share|bigtime|airtel[ /-]?tigo|airtel|tigo|afa)(?!\p{L})( ?(?:momo|cash|(?:mobile )?money))?/giu;

/** Starts as a phone number does, and is broken by letters or marks: `024xxxx011`. */
const brokenPhone = /(?<![\p{L}\d.])0[25]\d[^ |]{3,14}/gu;

/** Misspellings, and the names of a network's bundles. */
const otherNames: [RegExp, Network][] = [
  [/^(?:tel|voda)/i, "Telecel"],
  [/^(?:airtel|i-?share|big)/i, "AirtelTigo"],
];

/** Words that go with an order and say nothing of their own. */
const fillers = new Set(
  `and are below boss bundle bundles buy data for gb is line list network no number numbers of offer on only order
  orders package phone please pls plz send size the these this to volume`.split(/\s+/),
);

export function scanLine(line: string): Scan {
  const tidy = tidyLine(line)
    .replace(/(?<=\d{9})\.0{1,2}(?!\d)/g, "")
    .replace(scientific, (typed) =>
      typed.search(/e/i) > Number(/\d+$/.exec(typed)?.[0]) + 1 ? whole(typed) : typed,
    );
  const mentions: Mention[] = [];
  const networks = new Set<Network>();
  // What is found is blanked out at its own length, so that places stay true.
  const blank = (typed: string): string => "|".repeat(typed.length);

  let rest = tidy
    .replace(scientific, (typed, at: number) => {
      const problem = `A spreadsheet shortened this number to ${typed}. Format the column as text and type it again.`;
      mentions.push({ kind: "phone", at, typed, phone: invalid("receiver", problem) });
      return blank(typed);
    })
    .replace(networkWord, (typed, name: string, wallet?: string) => {
      if (!wallet)
        networks.add(otherNames.find(([pattern]) => pattern.test(name))?.[1] ?? findNetwork(name) ?? afa);
      return blank(typed);
    })
    .replace(sizeWithUnit, (typed, amount: string, isGb: string | undefined, at: number) => {
      mentions.push({
        kind: "size",
        at,
        size: { amount: Number(amount.replace(",", "")), unit: isGb ? "GB" : "MB" },
      });
      return blank(typed);
    });
  const pieces: string[] = [];
  let from = 0;
  for (const { at, end, typed, phone } of findPhones(rest)) {
    mentions.push({ kind: "phone", at, typed, phone });
    pieces.push(rest.slice(from, at), blank(typed));
    from = end;
  }
  rest = (pieces.join("") + rest.slice(from))
    .replace(brokenPhone, (typed, at: number) => {
      mentions.push({
        kind: "phone",
        at,
        typed,
        phone: invalid("receiver", `"${typed}" is not a whole phone number.`),
      });
      return blank(typed);
    })
    .replace(bareNumber, (typed, at: number) => {
      mentions.push({ kind: "size", at, size: { amount: Number(typed), unit: null } });
      return blank(typed);
    });

  const typedWords = (rest.match(/\p{L}+/gu) ?? []).filter((word) => !fillers.has(word.toLowerCase()));
  const words = typedWords.map((word) => word.toLowerCase()).filter((word) => word !== "at");
  // AT is a network and an English word. Among other words, only capitals make it the network.
  const isAt =
    words.length === 0 ? typedWords.length > 0 : typedWords.includes("AT") && !words.includes("once");
  if (isAt && networks.size === 0) networks.add("AirtelTigo");
  return {
    mentions: mentions.sort((a, b) => a.at - b.at),
    networks: [...networks],
    words,
    doubt: doubtAbout({
      typed: line,
      tidy,
      hasUnit: mentions.some((one) => one.kind === "size" && one.size.unit),
    }),
  };
}

/** A number in scientific notation that still has all its digits. */
function whole(typed: string): string {
  return Number(typed.replace(",", ".")).toFixed(0);
}
