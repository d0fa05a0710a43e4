import { formatCedis, parseSignedCedis } from "./money";
import { allOk, invalid, ok, type Result } from "./result";
import { offerKey } from "./sizes";
import { cleanLine, parseText } from "./text";

/** Several times the longest list that a network sells, and still one short select on a phone. */
export const maxPackages = 100;
export const maxOfferLength = 60;

export const amountLabels = {
  priceCustomer: "Customer Price",
  priceAgent: "Agent Price",
  priceSAg: "Super Agent Price",
  cost: "Cost",
} as const;
export type AmountName = keyof typeof amountLabels;
export const amountNames = Object.keys(amountLabels) as AmountName[];

export function byAmount<T>(make: (name: AmountName) => T): Record<AmountName, T> {
  return Object.fromEntries(amountNames.map((name) => [name, make(name)])) as Record<AmountName, T>;
}

/** A package as an admin types it, with amounts in cedis. */
export type TypedPackage = { offer: string; onSale?: boolean } & { [Name in AmountName]?: string | number };

export interface PackageTerms {
  offer: string;
  priceCustomerPesewas: number;
  priceAgentPesewas: number;
  priceSuperAgentPesewas: number;
  costPesewas: number;
  isOnSale: boolean;
}

export const amountColumns = {
  priceCustomer: "priceCustomerPesewas",
  priceAgent: "priceAgentPesewas",
  priceSAg: "priceSuperAgentPesewas",
  cost: "costPesewas",
} as const satisfies Record<AmountName, keyof PackageTerms>;

/** Every row's terms, or a refusal that names the first row at fault. */
export function parsePackages(rows: readonly TypedPackage[]): Result<PackageTerms[]> {
  if (rows.length > maxPackages)
    return invalid("packages", `A product can have at most ${maxPackages} packages.`);
  const list: PackageTerms[] = [];
  for (const [place, row] of rows.entries()) {
    const terms = parsePackage(row, rows.slice(0, place));
    if (!terms.ok) {
      const offer = cleanLine(row.offer).slice(0, maxOfferLength);
      const label = amountLabels[terms.field as AmountName];
      const where = `Row ${place + 1}${offer && ` (${offer})`}${label ? `, ${label}` : ""}`;
      return invalid(`packages.${place}.${terms.field}`, `${where}: ${terms.message}`);
    }
    list.push(terms.value);
  }
  return ok(list);
}

/** Refuses an offer that repeats one in `rows`. The row itself may be among them. */
export function parsePackage(row: TypedPackage, rows: readonly TypedPackage[]): Result<PackageTerms> {
  const duplicate = rows.findIndex((other) => other !== row && isSameOffer(other.offer, row.offer));
  if (duplicate >= 0) return invalid("offer", `Row ${duplicate + 1} already has this offer.`);
  return allOk({
    offer: parseText(row.offer, { field: "offer", label: "Offer", maxLength: maxOfferLength }),
    priceCustomerPesewas: parseAmount(row, "priceCustomer"),
    priceAgentPesewas: parseAmount(row, "priceAgent"),
    priceSuperAgentPesewas: parseAmount(row, "priceSAg"),
    costPesewas: parseAmount(row, "cost"),
    isOnSale: ok(row.onSale ?? true),
  });
}

/** Warns of prices that are at or below the cost. Without a cost there is no warning. */
export function costWarning(row: TypedPackage): string | null {
  const cost = parseAmount(row, "cost");
  if (!cost.ok) return null;
  const labels = amountNames.flatMap((name) => {
    const price = parseAmount(row, name);
    return name !== "cost" && price.ok && price.value <= cost.value ? amountLabels[name] : [];
  });
  return labels.length > 0 ? `At or under the cost: ${labels.join(", ")}.` : null;
}

/** Why one user's special price deserves a second look, if it does. */
export function specialPriceWarning(
  pricePesewas: number,
  { costPesewas, levelPricePesewas }: { costPesewas: number; levelPricePesewas: number },
): string | null {
  const [price, usual] = [formatCedis(pricePesewas), formatCedis(levelPricePesewas)];
  if (pricePesewas < costPesewas) return `${price} is under the cost of ${formatCedis(costPesewas)}.`;
  if (pricePesewas > levelPricePesewas) return `${price} is more than their level's ${usual}.`;
  // Where no cost is set, only this catches a slipped decimal point.
  return pricePesewas * 2 < levelPricePesewas ? `${price} is under half of their level's ${usual}.` : null;
}

function isSameOffer(one: string, other: string): boolean {
  return offerKey(cleanLine(one)) === offerKey(cleanLine(other));
}

/** In pesewas. A cost may be zero or left empty; a price may not. */
export function parseAmount(row: TypedPackage, name: AmountName): Result<number> {
  const typed = row[name] ?? "";
  const isCost = name === "cost";
  if (isCost && cleanLine(String(typed)) === "") return ok(0);
  const pesewas = parseSignedCedis(typed, name);
  if (!pesewas.ok) {
    // Replacing every digit with 0 removes the range and decimal errors, so what still fails is not a number.
    const isNumber = typeof typed === "number" || parseSignedCedis(typed.replace(/\d/g, "0")).ok;
    return isNumber ? pesewas : invalid(name, `${isCost ? "Cost" : "Price"} must be a number`);
  }
  if (isCost) return pesewas.value < 0 ? invalid(name, "Cost cannot be less than zero.") : pesewas;
  return pesewas.value > 0 ? pesewas : invalid(name, "Price must be more than zero.");
}
