// Every quantifier here is bounded or cannot overlap its neighbour, so time grows in step with the line.
import { afa, findNetwork, type Network } from "#values/networks";
import { invalid, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { readDigits } from "./digits";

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
const amount = raw`\d{1,4}(?:,\d{3})?(?:\.\d{1,2})?(?!\.?\d|${unit})`;

/** Where two kinds match at the same place, the first wins. */
const patterns = {
  /** Dates, times, periods, labels such as "batch 2", mentions by name, and codes such as K7X2. */
  skipped: [
    raw`(?:\d{4}[/.-]\d\d?[/.-]\d\d?|\d\d?/\d\d?(?:/\d{2,4})?)(?!\d|${unit})T?`,
    raw`(?<![\d.-])\d\d?[.-]\d\d?[.-](?:20)?\d\d(?![\d.-])`,
    raw`(?:at )?\d\d?(?:(?::\d\d){1,2}(?!\d|${unit})(?: ?[ap]m\b)?| ?[ap]m\b)`,
    raw`\d\d?(?:(?:st|nd|rd|th)[ -]?(?:of )?${month}\b(?:,? 20\d\d\b)?|[ -]${month}[ ,-]{1,2}(?:20)?2\d\b)`,
    raw`\d{1,3} ?(?:days?|weeks?|months?)\b`,
    raw`(?:no\.|(?:shop|batch|customer|client) |order (?=\d{1,3}:))[1-9]\d{0,2}(?!\.?\d| ?[gm])`,
    raw`@ ?\p{L}+`,
    raw`\b(?!0|\w*\d{7})[a-z]{0,12}\d{1,6}[a-z]{1,12}\d\w*`,
  ].join("|"),
  price: [
    raw`(?:at )?(?:gh[sc₵¢]?|[₵¢@$]|(?:paid|price|cost|amount|amt)[ :]{0,3}) ?(?!0\d|233)${amount}`,
    raw`${amount} ?(?:ghana|gh[sc₵¢]?|cedis?|[₵¢])(?![a-z₵¢]| ?${amount})`,
  ].join("|"),
  repeat: raw`(?:[x×] ?|(?<=[bg] ?)\+ ?)\d\d?(?!\d|${unit})|\d\d? ?(?:[x×]|times|pcs)(?!\p{L})`,
  unclearSize: raw`(?:(?<![^ |])(?:\d\d?,|\.|\d\. |[li])\d\d?|\d\d?/\d)${unit}`,
  size: raw`(?:(?:[1-9]\d{0,2},\d{3}|[1-9]\d{0,5}|0)(?:\.\d{1,3})?|0[1-9])${unit}`,
  shortened: raw`\d[.,]\d{1,14}e\+?\d\d?(?!\d)`,
  foreign: raw`\+(?!233|0|[25]\d{8}\b)(?:\d[ ().-]{0,2}){9,12}\d`,
  wallet: raw`(?:mtn|tele?cell?|voda\w*|(?:airtel[ /-]?)?tigo|airtel|at) ?(?:momo|cash|(?:mobile )?money)\b`,
  network: raw`(?:mtn|tele?cell?|voda(?:fone|phone)?|i-?share|bigtime|(?:airtel[ /-]?)?tigo|airtel|afa)(?!\p{L})`,
  word: raw`\p{L}+(?:'\p{L}+)?`,
};
const figure = ["skipped", "price", "repeat", "unclearSize", "size"] as const;
/** Groups of digits that may belong together, up to one that starts a date, a price or a size. */
const digits = raw`(?:@\+?)?\d+(?:(?:[ .-]| ?\(|\) ?)(?!${figure.map((kind) => patterns[kind]).join("|")})\d+)*`;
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
    const letters = {
      before: tokens.at(-1)?.kind === "word" && /\p{L}/u.test(plain[match.index - 1] ?? ""),
      after: /\p{L}/u.test(plain[anyToken.lastIndex] ?? ""),
    };
    if (kind === "digits") for (const token of readDigits(text, letters)) tokens.push(token);
    else if (kind !== "skipped") tokens.push(toToken(kind, text));
  }
  return tokens;
}

function toToken(kind: string | undefined, text: string): Token {
  const badPhone = (why: string): Token => ({ kind: "phone", text, phone: invalid("receiver", why) });
  switch (kind) {
    case "size": {
      const amount = Number.parseFloat(text.replace(",", ""));
      return { kind, text, size: { amount, unit: /m/i.test(text) ? "MB" : "GB" } };
    }
    case "network": {
      const other = /^[tv][eo]/i.test(text) ? "Telecel" : /^afa/i.test(text) ? afa : "AirtelTigo";
      return { kind, text, network: findNetwork(text) ?? other };
    }
    case "shortened":
      return badPhone(
        `A spreadsheet shortened this number to ${text}. Format the column as text and type it again.`,
      );
    case "foreign":
      return badPhone(`${text} is not a number in Ghana.`);
    case "wallet":
      return { kind: "word", text: "momo" };
    default:
      return { kind: kind as "word" | "mark" | "price" | "repeat" | "unclearSize", text };
  }
}

/** Plain characters, without formatting, a list's numbering, or the way that spreadsheets write numbers. */
function normalize(line: string): string {
  const unfolded = line
    .replace(/^[^\p{L}\d]{0,4}(?:\d\ufe0f?\u20e3|🔟){1,2}(?!\d\ufe0f?\u20e3|\d? ?[gm]b)|[①-⑳]/giu, " ")
    .replace(/@\u2068[^\u2069]{0,80}\u2069|\ufe0f?\u20e3|\ufe0f/g, "")
    .replaceAll("🔟", "10")
    .replaceAll("\t", " | ")
    .normalize("NFKC");
  return cleanLine(
    unfolded.replace(/(?<=\d ?gb? ?)\*(?= ?\d\d?\b)|(?<=\b\d\d?)\*(?=\d)/gi, " x").replace(/[*_~`]/g, " "),
  )
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[’‘]/g, "'")
    .replace(
      /^[^\p{L}\d+]{0,4}(?:#\d{1,4}[ .):]|(?:[1-9]\d{0,3}|0\d)(?:\)(?<!233\))|[.:](?=\D|0[25]\d|233\d)))/u,
      "",
    )
    .replace(
      /(?<=\d{9})\.00?(?!\d)|(?<=\b0[25]\d) -(?= \d{3} - \d{4}\b)|(?<=\b0[25]\d - \d{3}) -(?= \d{4}\b)/g,
      "",
    )
    .replace(/\b(\d)[.,](\d{8,14})e\+?(\d\d?)\b/gi, (text, first, rest, power) =>
      rest.length === Number(power) ? first + rest : text,
    );
}
