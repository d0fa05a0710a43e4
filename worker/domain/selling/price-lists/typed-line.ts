import { afa } from "#values/networks";
import { amountLabels } from "#values/packages";
import { invalid, ok, type Result } from "#values/result";
import { plural } from "#values/text";
import type { Amounts, PriceRow, Section } from "./price-row";
import {
  levelsIn,
  networksIn,
  otherWords,
  readAmount,
  respellSizes,
  sizePattern,
  unknownLevel,
} from "./words";

export const noNetwork = invalid(
  "list",
  "It is not clear which network this is. Put MTN, Telecel or AirtelTigo on a line above it.",
);
export const noLevel = invalid(
  "list",
  'It is not clear whose price this is. Put "Customers", "Agents", "Super Agents" or "Cost" on a line above it.',
);

const currency = /gh[sc₵¢]?\.?|[₵¢]/.source;
/** How long a bundle lasts or what comes with it, which is a number but not a price. */
const quantity = /\d+[ -]?(?:days?|hours?|hrs?|weeks?|months?|mths?|years?|yrs?|min(?:ute)?s?|sms)\b/gi;
/** Letters that touch the digits are part of it, so that `4.5O` is refused and not read as 4.5. */
const amountPattern = new RegExp(
  `(?:(?:${currency}) ?|(?<![\\p{L}.])\\.(?=\\d))?\\d(?:[\\d.,]*\\d)?(?: ?(?:cedis?|pesewas?)\\b|\\p{L}*)`,
  "giu",
);
const priceFirst = new RegExp(`^\\D*(?:(?:${currency}) ?\\d|\\d[\\d.,]* ?(?:${currency}|cedi))`, "i");
const perGb = /(?:\bper|\/|\beach|\ba) ?(?:gb|gig)\b/i;
const notCedis = /[$€£₦] ?\d|\d ?(?:[$€£₦%]|usd\b|dollars?\b|naira\b)/i;
/** What comes before the last size of `1-5GB`, `1 to 5GB` or `1/2GB`. */
const rangeStart = /\d(?:[-/⁄]| to )$/i;
const unsold = /\b(?:out of stock|sold out|unavailable|not available)\b/i;

/** Reads `1GB - GHS 4.50`, `1gb=4.5, 2gb=9` or `5 cedis for 1 gig`. A line that names no bundle gives no rows. */
export function readTypedLine(body: string, section: Section): Result<PriceRow[]> {
  // A comma after a price ends it, and is no decimal point of the next size.
  const text = respellSizes(body.replace(/(?<=[gm]b\D{1,9}[\d.]{1,9}),(?=\d+ ?[gm]b)/gi, ", "));
  const sizes = [...text.matchAll(sizePattern)];
  const named = networksIn(text);
  if (named.length > 1 && sizes.length > 0) return invalid("list", "Give each network a line of its own.");
  const own = { ...section, network: named[0] ?? section.network };
  if (perGb.test(text) && (/\d/.test(text) || otherWords(text).length <= 3))
    return invalid("list", "This is a rate for each GB. Set it under Weekly prices, or list each size.");
  if (sizes.length === 0) return readWithoutSize(text, own);
  if (unsold.test(text))
    return invalid("list", "A list changes only prices. Remove this line, and switch it off under Products.");

  const lead = text.slice(0, sizes[0]?.index);
  if (rangeStart.test(lead))
    return invalid("list", "Write one size, such as 500MB or 5GB, not a range or a fraction.");
  if (notCedis.test(text))
    return invalid("list", "Write the price in cedis, not in another currency or as a percentage.");
  // The point of `6GB.27` separates, and is no decimal point.
  const between = text.replace(sizePattern, "\n").split(/\n\.?/);
  const isPriceFirst = priceFirst.test(lead);
  if (isPriceFirst && /\d/.test(between.at(-1)?.replace(quantity, "") ?? ""))
    return invalid("list", "There are prices both before and after the size.");
  if (unknownLevel.test(lead)) return noLevel;
  const levels = levelsIn(lead);
  const rows: PriceRow[] = [];
  for (const [place, [size]] of sizes.entries()) {
    const prices = between[isPriceFirst ? place : place + 1] ?? "";
    const row = readBundle(size, prices, levels.length > 0 ? { ...own, levels } : own);
    if (!row.ok) return row;
    rows.push(row.value);
  }
  return ok(rows);
}

/** Only AFA has no size. Any other line of two bare numbers has lost its unit. */
function readWithoutSize(text: string, section: Section): Result<PriceRow[]> {
  if (/^pesewas$/i.test(otherWords(text).at(-1) ?? "") && !/\d/.test(text))
    return invalid("list", "Write the prices in cedis, such as 4.50, and remove this line.");
  const words = otherWords(text.replace(amountPattern, " ").replace(/\b(?:registration|fee)\b/gi, ""));
  const count = text.match(amountPattern)?.length ?? 0;
  if (words.length > 0 || count === 0 || /\d{7}|\d[/.-]\d\d?[/.-]\d|\b20\d\d\b/.test(text)) return ok([]);
  if (section.network !== afa)
    return count > 1 ? invalid("list", "Write the size with its unit, such as 1GB or 500MB.") : ok([]);
  const row = readBundle(afa, text.replace(/\b(?:registration|fee)\b/gi, ""), section);
  return row.ok ? ok([row.value]) : row;
}

function readBundle(name: string, rest: string, { network, levels }: Section): Result<PriceRow> {
  if (!network) return noNetwork;
  // Blanked to the same length, so that a place in one text is the same place in the other.
  const text = rest.replace(quantity, (words) => " ".repeat(words.length));
  const found = [...text.matchAll(amountPattern)];
  if (found.length === 0) return invalid("list", `${name} has no price.`);
  if (/^,\d+,\d/.test(text))
    return invalid("list", "These columns need a row of names above them, such as Size,Customer,Agent.");
  const labels = levelsIn(text);
  const names = labels.length === found.length ? labels : levels;
  if (names.length === 0 || unknownLevel.test(text.slice(found[0]?.index))) return noLevel;
  if (
    names.length !== found.length ||
    (labels.length > 0 && names !== labels) ||
    new Set(names).size < names.length
  ) {
    const expected = names.map((level) => amountLabels[level]).join(", ");
    const advice = 'Name each, as in "1GB Customer 5, Agent 4.50", or put a row of names above.';
    return invalid("list", `${name} has ${plural(found.length, "amount")}, for ${expected}. ${advice}`);
  }
  const amounts: Amounts = {};
  for (const [place, level] of names.entries()) {
    const amount = readAmount(found[place]?.[0] ?? "", level);
    if (!amount.ok) return amount;
    amounts[level] = amount.value;
  }
  const before = rest.slice(0, found[0]?.index);
  const written = `${name} ${before.replace(/[^\p{L}\d)]+$/u, "")}`;
  return ok({ network, written, offer: [name, ...otherWords(before)].join(" "), amounts });
}
