// How owners write networks, levels, sizes and prices. Each function takes normalized text.
import { parseSignedCedis } from "#values/money";
import { findNetwork, type Network } from "#values/networks";
import { type AmountName, amountNames, parseAmount } from "#values/packages";
import { invalid, type Result } from "#values/result";

/** "AT" is a network only as the first word or before "prices" and the like, since "buy at" is commoner. */
const networkWord =
  /\b(?:mtn(?:up2u)?|y'?ello|t(?:ele)?[ -]?cell?|voda(?:fone|phone)?|airtel[ /-]?tigo|airtel|tigo|ishare|afa(?: registration)?)\b|(?<=^(?:sheet:)?[^\p{L}\d]{0,20})a[.&]?t\b|\bat(?= (?:prices|bundles?|packages?|data|big ?time)\W*$)/giu;
const brands: Record<string, Network> = {
  yello: "MTN",
  mtnup2u: "MTN",
  voda: "Telecel",
  vodaphone: "Telecel",
  telecell: "Telecel",
  tcel: "Telecel",
  tcell: "Telecel",
  ishare: "AirtelTigo",
};

const levelWords: Record<AmountName, RegExp> = {
  priceSAg: /super[ -]?(?:agents?)?|s\.? ?ag(?:ents?)?/,
  priceAgent: /agents?|resellers?/,
  priceCustomer: /customers?|retail|public|guests?/,
  cost: /(?:supplier |buying )?(?:cost|costs(?=\W*$))|buying|supplier/,
};
const levelWord = new RegExp(
  `\\b(?:${Object.entries(levelWords)
    .map(([name, { source }]) => `(?<${name}>${source})`)
    .join("|")})\\b`,
  "gi",
);

/** Shops give these to different levels. */
export const unknownLevel = /\b(?:dealer|wholesaler?|vendor|distributor|vip|member)s?\b/i;

/** Words that say nothing of which bundle or whose price is meant. */
const filler =
  /\b(?:prices?|pricelist|rates?|amount|costs|selling|list|data|bundles?|packages?|offers?|sizes?|volume|sheet|new|now|only|just|our|for|is|at|in|and|gh[sc]?|cedis?)\b/gi;

export const sizePattern =
  /(?<!\d\.?)(\d{1,3},\d{3}(?= ?m)|\d{1,6}(?:[.,]\d{1,3})?|(?<![\p{L}.])\.\d{1,3}) ?(gb|gigs?|g|mb)s?(?!\p{L})/giu;

export function networksIn(text: string): Network[] {
  const names = (text.match(networkWord) ?? []).map((word) =>
    word.toLowerCase().replace(/['/.&-]|(?<=^t|^tele) /g, ""),
  );
  return [...new Set(names.flatMap((name) => brands[name] ?? findNetwork(name) ?? []))];
}

export function withoutNetworks(text: string): string {
  return text.replace(networkWord, " ");
}

export function levelsIn(text: string): AmountName[] {
  return [...text.matchAll(levelWord)].flatMap(({ groups }) => amountNames.filter((name) => groups?.[name]));
}

/** The words that are left without networks, levels, filler and punctuation. */
export function otherWords(text: string): string[] {
  return (
    withoutNetworks(text)
      .replace(levelWord, " ")
      .replace(filler, " ")
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** Respells each size as the shop does: `1,5 gigs` is `1.5GB`. */
export function respellSizes(text: string): string {
  return text.replace(sizePattern, (_, digits: string, unit: string) => {
    const isMb = /^m/i.test(unit);
    return `${Number(digits.replace(",", isMb && /,\d{3}$/.test(digits) ? "" : "."))}${isMb ? "MB" : "GB"}`;
  });
}

/** A price in pesewas. It may have a decimal comma, `p` for pesewas, or a spreadsheet's exponent or rounding noise. */
export function readAmount(written: string, name: AmountName): Result<number> {
  const typed = written
    .replace(/^gh?(?![a-z₵¢])\.?|(?<=^gh[sc₵¢])[.:]|(?<=\d) ?(?:gh|\/[=-])$/gi, "")
    .trim()
    .replace(/^(\d\d?) ?p(?:esewas?)?$/i, (_, pesewas: string) => `0.${pesewas.padStart(2, "0")}`)
    .replace(/(?<=[.,]\d\d) ?p$/i, "")
    .replace(/(?<=^\D*\d+),(?=\d\d?(?!\d))/, ".")
    .replace(/^\d+\.(?:\d{10,}|\d+e[+-]\d\d)$/i, (digits) => String(Number(Number(digits).toFixed(8))));
  const amount = parseAmount({ offer: "", [name]: typed }, name);
  if (amount.ok) return amount;
  const isNumber = parseSignedCedis(typed.replace(/\d/g, "0")).ok;
  const shown = `"${written.slice(0, 30)}"`;
  return invalid("list", isNumber ? `${shown}: ${amount.message}` : `${shown} is not a price such as 4.50.`);
}
