import type { Tally } from "#domain/office/reports";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import type { FigureRow } from "../../ui/figure-table";

export function amountRow(label: string, pesewas: number, note = ""): FigureRow {
  return { label, note, figures: [formatCedis(pesewas)] };
}

/** A row with its count under it, or no row for a count of none. A `sign` of −1 shows it as money out. */
export function tallyRows(
  label: string,
  { count, valuePesewas }: Tally,
  noun: string,
  sign = 1,
): FigureRow[] {
  return count > 0 ? [amountRow(label, sign * valuePesewas, plural(count, noun))] : [];
}
