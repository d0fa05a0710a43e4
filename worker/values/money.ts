import { invalid, ok, type Refusal, type Result } from "./result";
import { cleanLine } from "./text";

/** GH₵ 100,000.00: the most that one amount may be. */
export const maxAmountPesewas = 10_000_000;

const currencyWord = /(?<=^[+-]?)(?:GH[SC₵¢]|[₵¢]) ?| ?(?:GH[SC₵¢]|cedis?)$/gi;
const decimal = /^([+-]?)(\d{1,3}(?:,\d{3})+|\d*)(?:\.(\d*))?$/;

/** Reads cedis, typed or as a JSON number, into whole pesewas with no floating-point step. */
export function parseSignedCedis(typed: string | number, field = "amount"): Result<number> {
  const text = cleanLine(String(typed)).normalize("NFKC").replace("−", "-").replace(currencyWord, "");
  const [, sign, whole = "", fraction = ""] = decimal.exec(text) ?? [];
  const tooLarge = invalid(field, `An amount can be at most ${formatCedis(maxAmountPesewas)}.`);
  if (whole === "" && fraction === "") {
    if (Math.abs(Number(typed)) * 100 > maxAmountPesewas) return tooLarge;
    return invalid(field, "Enter the amount as a number of cedis, such as 50 or 50.50.");
  }
  if (/[1-9]/.test(fraction.slice(2))) return invalid(field, "An amount can have at most two decimals.");
  const pesewas = Number(whole.replaceAll(",", "")) * 100 + Number(fraction.padEnd(2, "0").slice(0, 2));
  if (pesewas > maxAmountPesewas) return tooLarge;
  return ok(sign === "-" && pesewas > 0 ? -pesewas : pesewas);
}

/** As `parseSignedCedis`, for an amount that must be more than zero. */
export function parseCedis(typed: string | number, field = "amount"): Result<number> {
  const pesewas = parseSignedCedis(typed, field);
  if (pesewas.ok && pesewas.value <= 0) return invalid(field, "The amount must be more than zero.");
  return pesewas;
}

/** As `parseCedis`, for a top-up by mobile money, which has a minimum. */
export function parseTopUpAmount(typed: string | number, minPesewas: number): Result<number> {
  const pesewas = parseSignedCedis(typed);
  return pesewas.ok && pesewas.value < minPesewas ? belowMinimum(minPesewas) : pesewas;
}

export function belowMinimum(minPesewas: number): Refusal {
  return invalid("amount", `Please enter an amount of at least ${plainCedis(minPesewas)}`);
}

/** `GH₵ 1,234.50`, with a no-break space. */
export function formatCedis(pesewas: number): string {
  return `${pesewas < 0 ? "−" : ""}GH₵\u00a0${groupedCedis(Math.abs(pesewas))}`;
}

/** `1,234.50`, under a heading that names the currency. */
export function groupedCedis(pesewas: number): string {
  return plainCedis(pesewas)
    .replace("-", "−")
    .replace(/\B(?=(\d{3})+\.)/g, ",");
}

/** `1234.50`, for an input's value or a file. */
export function plainCedis(pesewas: number): string {
  const size = Math.abs(pesewas);
  return `${pesewas < 0 ? "-" : ""}${Math.floor(size / 100)}.${String(size % 100).padStart(2, "0")}`;
}

/** For JSON only. Never compute with the result. */
export function toCedis(pesewas: number): number {
  return pesewas / 100;
}

export function sumOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}
