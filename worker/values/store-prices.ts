// How a store's price follows from the agent's choices. Every sale and the price editor use these same functions.
import { formatCedis, maxAmountPesewas, parseSignedCedis } from "./money";
import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

export const marginUnits = ["percent", "cedis"] as const;

/** What an agent adds to her own price, in hundredths of the unit: 750 is 7.5% or GH₵ 7.50. */
export interface Margin {
  unit: (typeof marginUnits)[number];
  hundredths: number;
}

/** What limits the price of one bundle in one store. */
export interface PriceBounds {
  /** What the agent herself pays, and so the least that she may charge. */
  ownPricePesewas: number;
  maxPricePesewas: number;
  customerPricePesewas: number;
}

/** A price that comes from a percentage is rounded up to this, so that a list reads 5.00 and not 4.95. */
const roundingPesewas = 10;

/** The cap is a percentage of the agent's own price, rounded down. */
export function priceBounds(
  ownPricePesewas: number,
  customerPricePesewas: number,
  maxMarkupPercent: number,
): PriceBounds {
  const capped = Math.floor((ownPricePesewas * (100 + maxMarkupPercent)) / 100);
  return { ownPricePesewas, maxPricePesewas: Math.min(capped, maxAmountPesewas), customerPricePesewas };
}

/**
 * The price that she set, or else her margin's, held within the bounds. With neither, it is the Customer price,
 * which the cap does not touch since the owner chose both. Nothing sells under her own price.
 */
export function sellingPrice(bounds: PriceBounds, margin: Margin | null, setPesewas: number | null): number {
  const { ownPricePesewas, maxPricePesewas, customerPricePesewas } = bounds;
  const chosen = setPesewas ?? (margin && addMargin(ownPricePesewas, margin));
  return Math.max(
    ownPricePesewas,
    chosen === null ? customerPricePesewas : Math.min(chosen, maxPricePesewas),
  );
}

function addMargin(pesewas: number, { unit, hundredths }: Margin): number {
  if (unit === "cedis" || hundredths === 0) return pesewas + hundredths;
  return Math.ceil((pesewas * (10_000 + hundredths)) / (10_000 * roundingPesewas)) * roundingPesewas;
}

export function parseStorePrice(typed: string | number, bounds: PriceBounds): Result<number> {
  const price = parseSignedCedis(typed, "price");
  const { ownPricePesewas: least, maxPricePesewas: most } = bounds;
  if (!price.ok || (price.value >= least && price.value <= most)) return price;
  return invalid(
    "price",
    `The price must be from ${formatCedis(least)} (your cost) to ${formatCedis(most)} (the shop's cap).`,
  );
}

export interface TypedMargin {
  unit: string;
  amount: string | number;
}

/** An empty amount means no margin. One in cedis may pass the cap of a small bundle, which then sells at the cap. */
export function parseMargin(typed: TypedMargin, maxMarkupPercent: number): Result<Margin | null> {
  const text = cleanLine(String(typed.amount));
  if (text === "") return ok(null);
  const unit = marginUnits.find((name) => name === typed.unit);
  if (!unit) return invalid("margin", "A margin is in percent or cedis.");
  if (unit === "cedis" ? text.includes("%") : /gh|[₵¢]|cedi/i.test(text))
    return invalid(
      "margin",
      `You chose a margin in ${unit}, but typed ${text.slice(0, 20)}. Which do you mean?`,
    );
  const amount = parseSignedCedis(text.replace(/ ?%$/, ""));
  if (!amount.ok || amount.value < 0)
    return invalid(
      "margin",
      "Enter the margin as zero or more, with at most two decimals, such as 10 or 1.50.",
    );
  if (unit === "percent" && amount.value > maxMarkupPercent * 100)
    return invalid("margin", `The shop allows a margin of at most ${maxMarkupPercent}%.`);
  return ok({ unit, hundredths: amount.value });
}

export function describeMargin(margin: Margin | null): string {
  if (!margin) return "no margin";
  return `a margin of ${margin.unit === "cedis" ? formatCedis(margin.hundredths) : `${margin.hundredths / 100}%`}`;
}
