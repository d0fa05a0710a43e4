// Every quantifier here is bounded or cannot overlap its neighbour, so time grows in step with the line.
import { cleanLine } from "#values/text";

const date = String.raw`\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?`;
const time = String.raw`\d{1,2}[:.]\d{2}(?::\d{2})?(?: ?[ap]\.? ?m\.?)?`;
const month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,5}ber|r?uary|ch|il|e|y|ust|t)?";
const amount = String.raw`\d{1,6}(?:,\d{3})?(?:\.\d{1,2})?`;

const wholeOrder = String.raw`[^:]{0,60}\d{4}[^\d:]{1,5}\d{1,2}(?!\d)|(?=[^:]{0,60}\d(?:[ -]?\d){8})[^:]{0,60}\d ?(?:[gm]b|gig)`;
/** A sender may be a phone number, or be saved as "Esi 10GB". With both in it, it is the message itself. */
const sender = `(?!${wholeOrder})[^:]{1,60}:`;

/** What a chat puts before a copied message. */
const chatStamp = new RegExp(
  String.raw`^(?:\[(?:${date},? ${time}|${time}(?:,? ${date})?)\]|${date},? ${time} -) ?(?:${sender})?`,
  "i",
);

/** Numbers that are neither a receiver nor a size. */
const otherNumbers = new RegExp(
  [
    String.raw`(?<!\d)(?:\d{4}[/.-]\d{1,2}[/.-]\d{1,2}|\d{1,2}/\d{1,2}(?:/\d{2,4})?)(?![\d]| ?[gm]b)T?`,
    String.raw`(?<![\d.-])\d{1,2}[.-]\d{1,2}[.-](?:20)?\d{2}(?![\d.-])`,
    String.raw`(?<!\d)(?:\d{1,2}:\d{2}(?::\d{2})?(?![\d]| ?[gm]b)(?: ?[ap]m\b)?|\d{1,2} ?[ap]m\b)`,
    String.raw`(?<!\d)\d{1,2}(?:st|nd|rd|th)[ -]?(?:of )?${month}\b(?:,? 20\d{2}(?!\d))?`,
    String.raw`(?<!\d)\d{1,2}[ -]${month}[ ,-]{1,2}(?:20)?2\d(?!\d)`,
    String.raw`(?:\bgh[sc₵¢]?|[₵¢@$]) ?${amount}(?!\d| ?[gm](?:b|ig)?\b)`,
    String.raw`\b(?:paid|price|cost|amount|amt)[ :]{0,3}[1-9]\d{0,3}(?:\.\d{1,2})?(?![.,]?\d| ?(?:[gm](?:b|igs?)?s?\b|gh|cedi))`,
    String.raw`\b(?:no\.|(?:shop|batch|customer|client) |order (?=\d{1,3}:))[1-9]\d{0,2}(?!\.?\d| ?[gm])`,
    String.raw`(?<![\d.])${amount} ?(?:ghana|gh[sc₵¢]?|cedis?|[₵¢]|days?|weeks?|months?)(?![a-z₵¢]| ?\d{1,6}(?![\d]| ?[gm]))`,
  ]
    .map((pattern) => `(?:\\bat )?(?:${pattern})`)
    .join("|"),
  "gi",
);

const numbering =
  /^[^\p{L}\d+]{0,4}(?:#\d{1,4}[ .):]|(?:[1-9]\d{0,3}|0\d)(?:\)(?<!233\))|[.:](?=\D|0[25]\d|233\d)))/u;

const keycapNumbering = /^[^\p{L}\d]{0,4}(?:\d\ufe0f?\u20e3|🔟){1,2}(?!\d\ufe0f?\u20e3| ?[gm]b)/iu;

/** A line as plain characters, without chat stamps, formatting, list numbers, dates, times and prices. */
export function tidyLine(line: string): string {
  return cleanLine(
    line
      .replace(keycapNumbering, " ")
      .replaceAll("🔟", "10")
      .replace(/\ufe0f?\u20e3/g, "")
      .replace(/[①-⑳]/g, " ")
      .replaceAll("\t", " | ")
      .normalize("NFKC"),
  )
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[*_~`]/g, " ")
    .replace(/ {2,}/g, " ")
    .trim()
    .replace(chatStamp, " ")
    .replace(/(?<!\d)(0[25]\d) - (\d{3}) - (\d{4})(?!\d)/g, "$1$2$3")
    .replace(otherNumbers, " | ")
    .trim()
    .replace(numbering, " ");
}
