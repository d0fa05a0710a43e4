// One SMS costs a few pesewas and a fraction, so its price is kept as whole pesewas for a hundred.
import { invalid, ok, type Result } from "./result";
import { cleanLine } from "./text";

/** Reads the price of one SMS, typed in cedis with up to four decimals. */
export function parseSmsPrice(typed: string): Result<number> {
  const [, fraction = ""] = /^(?:GH[SC₵¢]|[₵¢])? ?0?[.,](\d{1,4})0*$/i.exec(cleanLine(typed)) ?? [];
  const perHundredPesewas = Number(fraction.padEnd(4, "0"));
  return perHundredPesewas > 0
    ? ok(perHundredPesewas)
    : invalid(
        "smsPrice",
        "Enter the price of one SMS in cedis: below 1, with up to four decimals, such as 0.035.",
      );
}

/** `0.035`, for an input's value. Empty when no price is set. */
export function plainSmsPrice(perHundredPesewas: number): string {
  if (perHundredPesewas === 0) return "";
  return `0.${String(perHundredPesewas)
    .padStart(4, "0")
    .replace(/0{1,2}$/, "")}`;
}

/** What that many SMS cost, rounded up to a pesewa. */
export function smsCostPesewas(parts: number, perHundredPesewas: number): number {
  return Math.ceil((parts * perHundredPesewas) / 100);
}
