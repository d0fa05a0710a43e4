// Every quantifier here is bounded or cannot overlap its neighbour, so matching takes linear time.
import { findNetwork, type Network } from "#values/networks";
import { invalid, type Result } from "#values/result";
import { readDigits } from "./digits";
import { normalize } from "./normalize";

export interface Size {
  amount: number;
  /** Null for a bare number, which means GB. */
  unit: "GB" | "MB" | null;
}

export type Token = { text: string } & (
  | { kind: "phone"; phone: Result<string> }
  | { kind: "size"; size: Size }
  | { kind: "network"; network: Network }
  | { kind: "word" | "mark" | "price" | "repeat" | "unclearSize" }
);

const raw = String.raw;
const month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,5}ber|r?uary|ch|il|e|y|ust|t)?";
const unit = raw`[ -]{0,2}(?:g(?:bs?|ig(?:s|z|abytes?)?)?|mbs?|meg(?:s|abytes?)?)(?!\p{L})`;
const network = "(?:mtn|tele?cell?|voda(?:fone|phone)?|i-?share|bigtime|(?:airtel[ /-]?)?tigo|airtel|afa)";
const amount = raw`\d{1,4}(?:,\d{3})?(?:\.\d{1,2})?(?!\.?\d|${unit})`;

/** Where two kinds match at the same place, the first wins. */
const patterns = {
  /** Figures that belong to no order. */
  skipped: [
    raw`(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?/\d\d?(?:/\d{2,4})?)(?!\d|${unit})T?`, // 2026-03-05, 05/03
    raw`(?<![\d.-])\d\d?[.-]\d\d?[.-](?:20)?\d\d(?![\d.-])`, // 05.03.26
    raw`(?:at )?\d\d?(?:(?::\d\d){1,2}(?!\d|${unit})(?: ?[ap]m\b)?| ?[ap]m\b)`, // 10:15, 5pm
    raw`\d\d?(?:(?:st|nd|rd|th)[ -]?(?:of )?${month}\b(?:,? 20\d\d\b)?|[ -]${month}[ ,-]{1,2}(?:20)?2\d\b)`, // 5th March
    raw`\d{1,3} ?(?:days?|weeks?|months?)\b`, // 30 days
    raw`(?:no\.|(?:shop|batch|customer|client) |order (?=\d{1,3}(?::|$)))[1-9]\d{0,2}(?!\.?\d| ?[gm])`, // batch 2
    raw`@ ?\p{L}+|(?:id|ref)[ :]{0,3}(?!233)[1-9]\d{10,}`, // @Ama, ref 12345678901
    raw`\b(?!0|\w*\d{7})[a-z]{0,12}\d{1,6}[a-z]{1,12}\d\w*`, // K7X2
  ].join("|"),
  price: [
    raw`(?:at )?(?:gh[sc₵¢]?|[₵¢@$]|(?:paid|price|cost|amount|amt)[ :]{0,3}) ?(?!0\d|233)${amount}`, // GHS 25
    raw`(?:at )?${amount} ?(?:ghana|gh[sc₵¢]?|cedis?|[₵¢])(?![a-z₵¢]| ?${amount})`, // 25 cedis
  ].join("|"),
  /** x2, 3 times */
  repeat: raw`(?:[x×] ?|(?<=[bg] ?)\+ ?)\d\d?(?!\d|${unit})|\d\d? ?(?:[x×]|times|pcs)(?!\p{L})`,
  /** 1,5gb, .5gb, 1/2gb, or l0gb with a letter for a one. */
  unclearSize: raw`(?:(?<![^ |])(?:\d\d?,|\.|\d\. |[li])\d\d?|\d\d?[/⁄]\d)${unit}`,
  size: raw`(?:(?:[1-9]\d{0,2},\d{3}|[1-9]\d{0,5}|0)(?:\.\d{1,3})?|0[1-9])${unit}`,
  /** 2.33E+11, which a spreadsheet made of a phone number. */
  shortened: raw`\d[.,]\d{1,14}e\+?\d\d?(?!\d)`,
  foreign: raw`\+(?!233|0|[25]\d{8}\b)(?:\d[ ().-]{0,2}){9,12}\d`,
  /** "MTN momo" says how the order was paid for, and not which network it is for. */
  wallet: raw`(?:${network}|at) ?(?:momo|cash|(?:mobile )?money)\b|(?<=\b(?:paid|pay) (?:with|via|by|from) )${network}`,
  network: raw`${network}(?!\p{L})`,
  /** A small number that touches a letter, as in `2O` or `Kofi2`, is no size. */
  word: raw`\p{L}+(?:'\p{L}+|(?<!\bo)\d\d?(?![.,]?\d|${unit}))?|[1-9]\d{0,2}(?:\.\d\d?)?(?!mtn)\p{L}+`,
};
/** Groups of digits that may belong together, up to one that starts a token of another kind. */
const digits = raw`(?:@\+?(?!0))?\d+(?:(?:[ .-]| ?\(|\) ?)(?=\d)(?!${Object.values(patterns).join("|")})\d+)*`;
const kinds = Object.entries({ ...patterns, digits, mark: raw`\S` });
const anyToken = new RegExp(kinds.map(([, pattern]) => `(${pattern})`).join("|"), "giu");

/** A line's phone numbers, sizes, networks, prices, words and marks, in the order written. */
export function tokenize(line: string): Token[] {
  const plain = normalize(line);
  const tokens: Token[] = [];
  anyToken.lastIndex = 0;
  for (let match = anyToken.exec(plain); match; match = anyToken.exec(plain)) {
    const [text] = match;
    const [kind] = kinds[match.indexOf(text, 1) - 1] ?? [];
    if (kind === "digits") for (const token of readDigits(text)) tokens.push(token);
    else if (kind !== "skipped") tokens.push(toToken(kind, text));
  }
  return tokens;
}

function toToken(kind: string | undefined, text: string): Token {
  if (kind === "size") {
    const amount = Number.parseFloat(text.replace(",", ""));
    return { kind, text, size: { amount, unit: /m/i.test(text) ? "MB" : "GB" } };
  }
  if (kind === "network")
    return { kind, text, network: findNetwork(text) ?? (/^te|^vo/i.test(text) ? "Telecel" : "AirtelTigo") };
  if (kind === "foreign")
    return { kind: "phone", text, phone: invalid("receiver", `${text} is not a number in Ghana.`) };
  if (kind === "shortened") {
    const problem = `A spreadsheet shortened this number to ${text}. Format the column as text and type it again.`;
    return { kind: "phone", text, phone: invalid("receiver", problem) };
  }
  if (kind === "price" || kind === "repeat" || kind === "unclearSize" || kind === "mark")
    return { kind, text };
  return { kind: "word", text: kind === "wallet" ? "momo" : text };
}
