import type { Line } from "./line";
import { outcome } from "./phrases";
import { type Scan, scanLine } from "./scan-line";

export interface Column {
  place: number;
  /** Its heading as plain words in lower case. */
  name: string;
  kind: keyof typeof headings | "unknown";
}

/** Which columns to read as what. Where two give a phone number or a size, and disagree, the row is asked about. */
export type Columns = Record<"phones" | "sizes" | "networks" | "quantities" | "statuses" | "notes", Column[]>;

/** What a heading says that its column is. The first that matches wins. */
const headings = {
  status:
    /status|stage|(?:^|order |delivery |payment )state$|result|progress|(?<!(?:amount|money|cash) )\b(?:sent|done|served|(?:deliver|process|refund|cancell?|complet|fulfill|load)ed)\b(?! (?:to|by|from))/,
  note: /remark|note|comment|reason/,
  network: /network|telco|^net$/,
  receiver: /(?:benef|receiver|recip)(?!.*name)|msisdn/,
  price: /price|cost|fee|gh[sc]|cedi|owing|commission|^(?:amount|amt)(?!.*(?:[gm]b|data))/,
  size: /(?<![a-z])(?:gb|mb|gigs?)\b|volume|size|capacity/,
  quantity: /qty|quantity|^(?:pcs|units)$/,
  other:
    /agent|sender|^from$|buyer|billing|pay|momo|money|paid|whatsapp|\bref|transaction|date|time|sms|voice|valid|total|balance|method|\b(?:id|code|age|serial|s ?no?|order n\w+)$|(?<!(?:package|bundle|product|plan|item|provider|operator) )name/,
  phone: /phone|mobile(?! data)|\btel\b|contact|\bcell|number|^no$/,
  product: /bundle|package|offer|\bdata\b|plan|product|item|service|provider|operator/,
};
const kinds = Object.entries(headings) as [Column["kind"], RegExp][];
/** Columns past this one are not read. */
const maxColumns = 100;
/** "No, this number" is talk, and no header. */
const talk = /\b(?:is|it|me|my|please|same|that|the|this|wrong)\b/;
/** Enough different values to tell what a column holds. */
const sampleSize = 20;

/** A header has two known headings, and no phone number however it is spaced. */
export function isHeader(cells: readonly string[]): boolean {
  const text = cells.slice(0, maxColumns).join("|");
  if (!/[a-z]{2}[^|]{0,60}\|.*[a-z]{2}/is.test(text) || /\d{5}|\d(?:[ -]?\d){8}/.test(text)) return false;
  const named = cells
    .slice(0, maxColumns)
    .map(toColumn)
    .filter(({ name }) => name);
  const known = named.filter(({ kind, name }) => kind !== "unknown" && !talk.test(name));
  // "MTN data, paid" is a title.
  return (
    known.length >= 2 &&
    (named.length > 2 || known.some(({ kind }) => kind === "phone" || kind === "receiver"))
  );
}

function toColumn(heading: string, place: number): Column {
  const spaced = heading.slice(0, 60).replace(/(?<!Mo|Whats)(?<=[a-z])(?=[A-Z])/g, " ");
  const name = spaced
    .toLowerCase()
    .replace(/[^a-z\d]+/g, " ")
    .trim();
  return { place, name, kind: kinds.find(([, pattern]) => pattern.test(name))?.[0] ?? "unknown" };
}

/** Chooses columns by their headings, and by their contents where a heading is unknown or could mean two things. */
export function chooseColumns(header: Line, rows: readonly Line[]): Columns {
  const width = Math.min(maxColumns, Math.max(...rows.map(({ cells }) => cells.length)));
  const all = Array.from({ length: width }, (_, place) => {
    const values = [...new Set(rows.map(({ cells }) => cells[place]?.trim() ?? ""))].filter(Boolean);
    const column = toColumn(header.cells[place] ?? "", place);
    // A column that counts 1, 2, 3 numbers the rows, unless its heading says that it has sizes.
    const counts =
      values[1] && values.slice(0, 3).every((value, at) => Number(value) === Number(values[0]) + at);
    const isSerial =
      counts && Number(values[0]) < 1e6 && (column.kind === "unknown" || column.name === "item");
    return isSerial ? [] : { ...column, sample: values.slice(0, sampleSize).map(scanLine) };
  }).flat();
  const headed = (...wanted: Column["kind"][]) => all.filter(({ kind }) => wanted.includes(kind));
  const holding = (test: RegExp | ((cell: Scan) => boolean), ...wanted: Column["kind"][]) =>
    headed(...wanted).filter(({ sample }) => {
      const fitting = sample.filter((cell) => (test instanceof RegExp ? test.test(cell.shape) : test(cell)));
      return fitting.length > 0 && 3 * fitting.length >= sample.length;
    });
  const firstOf = (...found: Column[][]): Column[] => found.find((columns) => columns.length > 0) ?? [];

  const phones = firstOf(holding(/PHONE/, "receiver"), [
    ...holding(/PHONE/, "phone"),
    ...holding(({ mentions }) => mentions.some((one) => one.kind === "phone" && one.phone.ok), "unknown"),
  ]);
  const sizes = firstOf(
    [...headed("size"), ...holding(/SIZE/, "product")],
    holding(/SIZE/, "price", "unknown"),
    holding(/^N(?: , N)?$/, "product"),
    headed("quantity"),
    headed("price"),
    holding(/^N$/, "unknown"),
  ).filter((column) => !phones.includes(column));
  const unused = (...found: Column[][]) =>
    found.flat().filter((one) => !phones.includes(one) && !sizes.includes(one));
  return {
    phones,
    sizes,
    networks: unused(
      headed("network"),
      holding(/^(?!.*\bN\b).*NETWORK|^at$|^y'?ello$/, "product", "unknown"),
    ),
    quantities: unused(headed("quantity")),
    statuses: unused(headed("status"), holding(outcome, "unknown", "other")),
    notes: unused(headed("note", "product", "unknown")),
  };
}
