import type { Row } from "../core/delimited";
import { doubtInNotes, repeated, unclearSize } from "./doubts";
import type { Line } from "./read-lines";

/** Which cells of a row to read. A role with two columns gives the line reader both, and it asks. */
interface Columns {
  phones: number[];
  sizes: { place: number; unit: string }[];
  networks: number[];
  /** Its heading can mean nothing else, whereas a "Provider" may be a supplier. */
  wantsNetwork: boolean;
  quantities: number[];
  notes: { place: number; isOfPayment: boolean }[];
  /** The heading over the phones, which may name their network. */
  title: string;
  /** Each size has a column, whose cells are ticks or counts. */
  isGrid: boolean;
  width: number;
}

const notReceiver = /name|agent|sender|payer|momo|paid|order|serial|ref|trans|^no$|^s no$/;
/** With no better column these are read, but a bare number in them is cedis. */
const money = /price|cost|amount|gh[sc]|cedi/;
/** Columns of small bare numbers that would pass for sizes. */
const otherCount = /^(?:id|s ?no?|no|serial|age|paid|balance)$/;
/** "No, this number" is talk, and no header. */
const talk = /(?: \w+){3}|\b(?:is|it|me|my|same|that|the|this|wrong)\b/;
const notSize = /price|cost|gh[sc]|cedi|date|sms|voice|name|valid|type|total|msisdn|phone|number/;

/** The rows as lines. Under a header, only the columns that matter are read, so that a price is never a size. */
export function tableLines(rows: readonly Row[]): Line[] {
  let columns: Columns | undefined;
  return rows.flatMap(({ line, cells }): Line | [] => {
    if (!cells.some((cell) => /[\p{L}\p{N}]/u.test(cell))) return [];
    const header = headerOf(cells);
    if (header) {
      columns = header;
      return [];
    }
    const text = cells.filter((cell) => cell.trim()).join(", ");
    if (!columns || cells.length === 1) return { line, text, picked: cells.join("\t") };
    const { phones, sizes, networks, quantities, notes, title, isGrid, width } = columns;
    const at = (place: number): string => cells[place]?.trim() ?? "";
    const phoneText = phones.map((place) => withoutThousands(at(place))).join("\t");
    const isOutOfStep =
      cells.slice(width).some((cell) => cell.trim()) || (!/\d/.test(phoneText) && /\d{7}/.test(text));
    if (isOutOfStep) return { line, text, picked: cells.join("\t"), isWhole: true };
    const sizeText = sizes.map(({ place, unit }) => sizeCell(at(place), unit));
    const isSum = /\b(?:(?:sub|grand)?totals?|sum)\b/i.test(text) || !/\p{L}/u.test(text);
    if (!/\d/.test(phoneText) && isSum) return [];
    const networkText = networks.map((place) => networkCell(at(place))).join("\t");
    const picked = [phoneText, ...sizeText, networkText, title].join("\t");
    if (!/\d/.test(picked)) return { line, text, picked: text, isWhole: true };
    const isRepeated = quantities.map(at).some((count) => /\d/.test(count) && Number.parseFloat(count) !== 1);
    const isUnclear = isGrid || sizes.some(({ place }) => /^-\d/.test(at(place)));
    const remarks = notes.map(({ place, isOfPayment }) => ({ text: at(place), isOfPayment }));
    const doubt = isRepeated ? repeated : isUnclear ? unclearSize : doubtInNotes(remarks);
    const namesNetwork = columns.wantsNetwork && /\p{L}/u.test(networkText);
    return { line, text, picked, isWhole: true, doubt, namesNetwork };
  });
}

/** A number in any of a spreadsheet's formats takes its column's unit. An error such as `#DIV/0!` is no size. */
function sizeCell(cell: string, unit: string): string {
  const [, number] = /^'?(\d+(?:\.\d+|,\d{1,2})?(?:e[+-]?\d+)?)$/i.exec(withoutThousands(cell)) ?? [];
  if (number) return `${Number(number.replace(",", "."))}${unit}`;
  return cell.startsWith("#") ? "" : cell;
}

/** Suppliers' sheets have their own names for MTN. Outside this column, "Y'ello" is a greeting. */
function networkCell(cell: string): string {
  return cell.replace(/^(?:y['’]?ello|mtn\W?up2u)$/i, "MTN").replace(/^#?n\/?a$/i, "");
}

function withoutThousands(cell: string): string {
  return /^[1-9]\d{0,2}(?:,\d{3}){1,3}$/.test(cell) ? cell.replaceAll(",", "") : cell;
}

export function headerOf(cells: readonly string[]): Columns | undefined {
  if (!cells.some((cell) => /benef|rec[ei]|msisdn|phone|mobile|tel|contact|cell|number/i.test(cell)))
    return undefined;
  // A row with a phone number, however it is spaced, is an order even if its notes sound like headings.
  if (cells.length < 2 || cells.some((cell) => /\d{5}|\d(?:[ -]?\d){8}/.test(cell))) return undefined;
  const names = cells.map((cell) =>
    cell
      .slice(0, 60)
      .replaceAll("MoMo", "Momo")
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
  const networks = find(/network|operator|carrier|provider|telco|^net$/);
  const namedSizes = firstOf(
    find(/\b(gb|mb|gigs?)\b/, notSize),
    find(/volume|size|capacity/, notSize),
    find(/bundle|package|offer|\bdata\b|plan/, notSize),
    find(money, /(?: \w+){3}/),
  ).filter((place) => !phones.includes(place));
  const hasCounts = find(otherCount).length > 0 && find(talk).length === 0;
  if (phones.length === 0 || (namedSizes.length === 0 && !hasCounts)) return undefined;
  const quantities = find(/^(qty|quantity)$/);
  const others = find(
    /^(?!.*(name|date|time))|bundle|package|offer|plan|product|item|data|service/,
    otherCount,
  ).filter((place) => ![...phones, ...networks, ...quantities].includes(place));
  const sizes = firstOf(namedSizes, others, quantities);
  const unitOf = (name = ""): string =>
    /\b(gb|mb)\b/.exec(name)?.[1] ?? (money.test(name) && !/data|bundle|volume|size/.test(name) ? "GHS" : "");
  return {
    phones,
    sizes: sizes.map((place) => ({ place, unit: unitOf(names[place]) })),
    networks,
    wantsNetwork: networks.some((place) => /net|telco/.test(names[place] ?? "")),
    notes: find(/status|remark|note|comment/).map((place) => ({
      place,
      isOfPayment: /pay|momo/.test(names[place] ?? ""),
    })),
    title: networks.length === 0 ? phones.map((place) => names[place]).join(" ") : "",
    isGrid: sizes.some((place) => /^\d+ ?[gm]b$/i.test(cells[place]?.trim() ?? "")),
    quantities: quantities.filter((place) => !sizes.includes(place)),
    width: cells.length,
  };
}
