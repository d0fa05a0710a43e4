import type { Line } from "./line";
import { statusWords } from "./phrases";
import { type Scan, scanLine } from "./scan-line";

export interface Column {
  place: number;
  /** Its heading, as lower-case words. */
  name: string;
  kind: keyof typeof headings | "unknown";
}

/** The columns to read, by purpose. A row is flagged if two columns give it different numbers or sizes. */
export type Columns = Record<
  "phones" | "sizes" | "networks" | "quantities" | "statuses" | "notes" | "names",
  Column[]
>;

/** The pattern that identifies each kind of column by its heading. The first match wins. */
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
/** Headings over a customer's name, or over a part of it. An agent's, a payer's or a product's name is not one. */
const nameHeading =
  /^(?:(?:customer|client|beneficiary|recipient|receiver|contact|buyer|person)(?: ?s)? ?)?(?:(?:full|first|last|middle|other|sur) ?)?(?:names?(?: of (?:customer|client|beneficiary|recipient|receiver))?)?$/;
/** Columns past this one are not read. */
const maxColumns = 100;
/** Words that mark a row such as "No, this number" as conversation, not a header. */
const conversationWord = /\b(?:is|it|me|my|please|same|that|the|this|wrong)\b/;
/** How many distinct values are sampled to tell what a column holds. */
const sampleSize = 20;

/** A header row has at least two known headings, and no phone number in any spacing. */
export function isHeader(cells: readonly string[]): boolean {
  const text = cells.slice(0, maxColumns).join("|");
  if (!/[a-z]{2}[^|]{0,60}\|.*[a-z]{2}/is.test(text) || /\d{5}|\d(?:[ -]?\d){8}/.test(text)) return false;
  const named = cells
    .slice(0, maxColumns)
    .map(toColumn)
    .filter(({ name }) => name);
  const known = named.filter(({ kind, name }) => kind !== "unknown" && !conversationWord.test(name));
  // Two headings with no phone column, such as "MTN data, paid", are only a title.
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
    // A column that counts 1, 2, 3 holds row numbers, unless its heading says otherwise.
    const countsUp =
      values[1] && values.slice(0, 3).every((value, at) => Number(value) === Number(values[0]) + at);
    const isSerial =
      countsUp && Number(values[0]) < 1e6 && (column.kind === "unknown" || column.name === "item");
    return isSerial ? [] : { ...column, sample: values.slice(0, sampleSize).map(scanLine) };
  }).flat();
  const withHeading = (...wanted: Column["kind"][]) => all.filter(({ kind }) => wanted.includes(kind));
  const withContent = (test: RegExp | ((cell: Scan) => boolean), ...wanted: Column["kind"][]) =>
    withHeading(...wanted).filter(({ sample }) => {
      const fitting = sample.filter((cell) => (test instanceof RegExp ? test.test(cell.shape) : test(cell)));
      return fitting.length > 0 && 3 * fitting.length >= sample.length;
    });
  const firstOf = (...found: Column[][]): Column[] => found.find((columns) => columns.length > 0) ?? [];

  const phones = firstOf(withContent(/PHONE/, "receiver"), [
    ...withContent(/PHONE/, "phone"),
    ...withContent(({ mentions }) => mentions.some((one) => one.kind === "phone" && one.phone.ok), "unknown"),
  ]);
  const sizes = firstOf(
    [...withHeading("size"), ...withContent(/SIZE/, "product")],
    withContent(/SIZE/, "price", "unknown"),
    withContent(/^N(?: , N)?$/, "product"),
    withHeading("quantity"),
    withHeading("price"),
    withContent(/^N$/, "unknown"),
  ).filter((column) => !phones.includes(column));
  const unused = (...found: Column[][]) =>
    found.flat().filter((one) => !phones.includes(one) && !sizes.includes(one));
  return {
    phones,
    sizes,
    networks: unused(
      withHeading("network"),
      withContent(/^(?!.*\bN\b).*NETWORK|^at$|^y'?ello$/, "product", "unknown"),
    ),
    quantities: unused(withHeading("quantity")),
    statuses: unused(withHeading("status"), withContent(statusWords, "unknown", "other")),
    notes: unused(withHeading("note", "product", "unknown")),
    names: unused(all.filter(({ name }) => name && nameHeading.test(name))),
  };
}
