import type { Row } from "../core/delimited";
import type { Line } from "./read-lines";

/** Which cells of a row to read. A role with two columns gives the line reader both, and it asks. */
interface Columns {
  phones: number[];
  sizes: { place: number; unit: string }[];
  networks: number[];
  quantities: number[];
  width: number;
}

const notReceiver = /name|agent|sender|payer|momo|paid|order|serial|ref|trans|^no$|^s no$/;
const notSize = /price|cost|gh[sc]|cedi|date|sms|voice|name|valid|type|total|msisdn|phone|number/;

/** The rows as lines. Under a header, only the columns that matter are read, so that a price is never a size. */
export function tableLines(rows: readonly Row[]): Line[] {
  let columns: Columns | undefined;
  return rows.flatMap(({ line, cells }): Line | [] => {
    const header = headerOf(cells);
    if (header) {
      columns = header;
      return [];
    }
    const text = cells.filter((cell) => cell.trim()).join(", ");
    if (!columns || cells.length === 1) return { line, text, picked: cells.join("\t") };
    const { phones, sizes, networks, quantities, width } = columns;
    const at = (place: number): string => cells[place]?.trim() ?? "";
    const phoneText = phones.map(at).join("\t");
    const isOutOfStep =
      cells.slice(width).some((cell) => cell.trim()) || (!/\d/.test(phoneText) && /\d{7}/.test(text));
    if (isOutOfStep) return { line, text, picked: cells.join("\t"), isWhole: true };
    if (!/\d/.test(phoneText) && (/total|sum/i.test(text) || !/\p{L}/u.test(text))) return [];
    const sizeText = sizes.map(({ place, unit }) => sizeCell(at(place), unit));
    const repeats = quantities.map(at).filter((count) => Number(count) > 1);
    const picked = [phoneText, ...sizeText, ...networks.map(at), ...repeats.map(() => "x2")].join("\t");
    return { line, text, picked: /\d/.test(picked) ? picked : text, isWhole: true };
  });
}

/** A number in any of a spreadsheet's formats takes its column's unit. An error such as `#DIV/0!` is no size. */
function sizeCell(cell: string, unit: string): string {
  const [, number] = /^'?(\d+(?:\.\d+|,\d{1,2})?(?:e[+-]?\d+)?)$/i.exec(cell) ?? [];
  if (number) return `${Number(number.replace(",", "."))}${unit}`;
  return cell.startsWith("#") ? "" : cell;
}

export function headerOf(cells: readonly string[]): Columns | undefined {
  // A row with a phone number, however it is spaced, is an order even if its notes sound like headings.
  if (cells.length < 2 || cells.some((cell) => /\d{5}|\d(?:[ -]?\d){8}/.test(cell))) return undefined;
  const names = cells.map((cell) =>
    cell
      .slice(0, 60)
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .replace(/[^a-z]+/g, " ")
      .trim(),
  );
  const find = (wanted: RegExp, unwanted?: RegExp): number[] =>
    names.flatMap((name, place) => (wanted.test(name) && !unwanted?.test(name) ? place : []));
  const firstOf = (...found: number[][]): number[] => found.find((places) => places.length > 0) ?? [];

  const phones = firstOf(
    find(/(benef|receiv|recip).*(phone|number|msisdn|\bno\b|contact)/),
    find(/beneficiar|receiver|recipient|msisdn/, notReceiver),
    find(/phone|mobile|\btel\b|contact|\bcell/, notReceiver),
    find(/number/, notReceiver),
  );
  const sizes = firstOf(
    find(/\b(gb|mb|gigs?)\b/, notSize),
    find(/volume|size|capacity/, notSize),
    find(/bundle|package|offer|\bdata\b|plan/, notSize),
  ).filter((place) => !phones.includes(place));
  if (phones.length === 0 || sizes.length === 0) return undefined;
  return {
    phones,
    sizes: sizes.map((place) => ({ place, unit: /\b(gb|mb)\b/.exec(names[place] ?? "")?.[1] ?? "" })),
    networks: find(/network|operator|carrier|provider|telco/),
    quantities: find(/^(qty|quantity)$/),
    width: cells.length,
  };
}
