// Numbers and amounts as spreadsheets and other shops write them.
import { parseSignedCedis } from "#values/money";
import { parsePhone } from "#values/phone";
import { allOk, invalid, ok, type Result } from "#values/result";

export function parseListedPhone(typed: string): Result<string> {
  const [, decimals = "", power] = /^\d(?:[.,](\d+))?E\+?(\d\d?)$/i.exec(typed) ?? [];
  // A phone number that a spreadsheet took for an amount gains decimals and separators.
  if (!power) return parsePhone(typed.replace(/[.,]00?$/, "").replace(/(?<=\d),(?=\d{3})/g, ""));
  if (decimals.length >= Number(power)) return parsePhone(String(Number(typed.replace(",", "."))));
  return invalid(
    "phone",
    "The spreadsheet has shortened this number, and its last digits are lost. Save the original as .xlsx, or format the column as Number first.",
  );
}

/** What the wallet opens with, which is negative for a debt. A balance repays a debt at once. */
export function parseOpening(cells: { balance?: string; debt?: string }): Result<number> {
  const amounts = allOk({
    balance: parseAmount(cells.balance || "0", "balance"),
    debt: parseAmount(cells.debt || "0", "debt"),
  });
  if (!amounts.ok) return amounts;
  const { balance, debt } = amounts.value;
  if (debt < 0) return invalid("debt", "Write a debt without a minus sign, or as a negative balance.");
  if (debt > 0 && balance < 0)
    return invalid("debt", "The balance is negative too, so the debt may count twice. Keep one of the two.");
  return ok(balance - debt);
}

/** Money has two decimals, so a comma before one or two last digits is a decimal mark in every locale. */
function parseAmount(typed: string, field: string): Result<number> {
  // The accounting format shows zero as a dash, and a negative amount in brackets.
  if (/^(GH[SC₵¢] ?)?\p{Pd}$/iu.test(typed)) return ok(0);
  let text = typed
    .replace(/^(GH[SC₵¢] ?)?\( ?(.*\d.*?) ?\)$/i, "-$2")
    .replace(/^([\d.,]+)-$/, "-$1")
    .replace(/^[\p{Pd}−] ?(?:(?:GH[SC₵¢]|[₵¢]) ?)?/iu, "-")
    .replace(/(?<=\d)[ '](?=\d{3}(?!\d))/g, "");
  if (/,\d{1,2}\D*$/.test(text)) text = text.replace(/\.(?=\d{3}\D)/g, "").replace(/,(?=\d{1,2}\D*$)/, ".");
  else if (/^\D*[1-9]\d{0,2}\.\d{3}\D*$/.test(text))
    return invalid(field, `The point may mark thousands or decimals. Write the ${field} with two decimals.`);
  // Scientific notation is taken only when its digits reach the pesewas, since it may have been rounded.
  const [, decimals = "", power] = /^-?\d(?:\.(\d+))?E([+-]?\d\d?)$/i.exec(text) ?? [];
  // What floating-point sums leave of an emptied wallet, as in 7.1e-15.
  if (Number(power) < -6) return ok(0);
  if (power && (decimals.length - Number(power) >= 2 || Number(text) === 0)) text = String(Number(text));
  // A spreadsheet's sums leave floating-point error, as in 12.100000000000001.
  if (/^-?\d+\.\d\d(0{6}|9{6})\d*$/.test(text)) text = Number(text).toFixed(2);
  return parseSignedCedis(text, field);
}
