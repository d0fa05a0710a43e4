import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import type { ListPreview, PreviewRow } from "#domain/selling/order-lists";
import { type OrderLine, type Quote, quoteOrder } from "#domain/selling/orders";
import { only } from "#values/assert";
import { mapOk, ok, type Result } from "#values/result";
import { checkNumbers } from "./check-numbers";
import type { NumberNote } from "./words";

type Checked<Priced> = Priced & NumberNote;
type Checking = { isCheckingNumbers: boolean };
type CheckedList<Preview> = Omit<Preview, "rows"> & Checking & { rows: Checked<PreviewRow>[] };

/** As `quoteOrder`, with a warning if the number is new. The two read side by side. */
export async function quoteWithNumberCheck(
  shop: Shop,
  buyer: User,
  line: OrderLine,
): Promise<Result<Checked<Quote> & Checking>> {
  const [quote, { lines, isChecking }] = await Promise.all([
    quoteOrder(shop, buyer, line),
    checkNumbers(shop, buyer, [line]),
  ]);
  return mapOk(quote, (priced) => ({
    ...withNote(priced, only(lines, "the line")),
    isCheckingNumbers: isChecking,
  }));
}

/** The preview with each new number's row marked, and their count among its warnings. */
export async function addNumberCheck<Preview extends ListPreview>(
  shop: Shop,
  buyer: User,
  previewed: Result<Preview>,
): Promise<Result<CheckedList<Preview>>> {
  if (!previewed.ok) return previewed;
  const { rows, warnings } = previewed.value;
  const sellable = rows.map((row) => (row.problem === null ? row : null));
  const { lines, summary, isChecking } = await checkNumbers(shop, buyer, sellable);
  return ok({
    ...previewed.value,
    rows: rows.map((row, place) => withNote(row, lines[place])),
    warnings: summary ? [...warnings, summary] : warnings,
    isCheckingNumbers: isChecking,
  });
}

function withNote<Priced extends { warnings: string[] }>(priced: Priced, note?: NumberNote): Checked<Priced> {
  const { isNewNumber = null, warnings = [] } = note ?? {};
  return { ...priced, isNewNumber, warnings: [...priced.warnings, ...warnings] };
}
