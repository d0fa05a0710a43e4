import { outcome } from "./doubts";
import type { Line } from "./line";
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
  status: /status|\bstate\b|progress|^(?:sent|done|delivered)$/,
  note: /remark|note|comment|reason/,
  receiver: /(?:benef|receiver|recip)(?!.*(?:name|net))|msisdn/,
  other:
    /agent|sender|^from$|buyer|pay|momo|paid|whatsapp|\bref|trans|date|time|sms|voice|valid|total|balance|method|\b(?:id|code|age|serial|s ?no?|order n\w+)$|(?<!(?:package|bundle|product|plan|item|network) )name/,
  network: /network|telco|^net$/,
  phone: /phone|mobile(?! data)|\btel\b|contact|\bcell|number|^no$/,
  price: /price|cost|fee|gh[sc]|cedi|^amount$/,
  size: /(?<![a-z])(?:gb|mb|gigs?)\b|volume|size|capacity/,
  product: /bundle|package|offer|\bdata\b|plan|product|item|service/,
  quantity: /^(?:qty|quantity)$/,
};
const kinds = Object.entries(headings);
/** A row with anything past this column is read whole, like one whose cells have slipped. */
const maxColumns = 100;
/** "No, this number" is talk, and no header. */
const talk = /\b(?:is|it|me|my|please|same|that|the|this|wrong)\b/;
/** Enough different values to tell what a column holds. */
const sampleSize = 20;

/** A header has two known headings, and no phone number however it is spaced. */
export function headerOf(cells: readonly string[]): Column[] | undefined {
  const text = cells.slice(0, maxColumns).join("|");
  if (!/[a-z]{2}[^|]{0,60}\|.*[a-z]{2}/is.test(text) || /\d{5}|\d(?:[ -]?\d){8}/.test(text)) return undefined;
  const columns = cells.slice(0, maxColumns).map((cell, place) => {
    const spaced = cell.slice(0, 60).replace(/(?<!Mo|Whats)(?<=[a-z])(?=[A-Z])/g, " ");
    const name = spaced
      .toLowerCase()
      .replace(/[^a-z\d]+/g, " ")
      .trim();
    const [kind = "unknown"] = kinds.find(([, pattern]) => pattern.test(name)) ?? [];
    return { place, name, kind: kind as Column["kind"] };
  });
  const known = columns.filter(({ kind, name }) => kind !== "unknown" && !talk.test(name));
  return known.length >= 2 ? columns : undefined;
}

/** Chooses columns by their headings, and by their contents where a heading is unknown or could mean two things. */
export function chooseColumns(header: Column[], rows: readonly Line[]): Columns {
  const samples = header.map(({ place, kind }) => {
    const values = new Set(kind === "other" ? [] : rows.map(({ cells }) => cells[place]?.trim() ?? ""));
    values.delete("");
    return [...values].slice(0, sampleSize).map(scanLine);
  });
  const headed = (...kinds: Column["kind"][]): Column[] => header.filter(({ kind }) => kinds.includes(kind));
  const holding = (test: (cell: Scan) => boolean, ...kinds: Column["kind"][]): Column[] =>
    headed(...kinds).filter(({ place }) => {
      const cells = samples[place] ?? [];
      return cells.length > 0 && 3 * cells.filter(test).length >= cells.length;
    });
  const firstOf = (...found: Column[][]): Column[] => found.find((columns) => columns.length > 0) ?? [];
  const hasSize = ({ shape }: Scan): boolean => shape.includes("SIZE");
  const isNumber = ({ shape }: Scan): boolean => /^N(?: , N)?$/.test(shape);

  const phones = firstOf(
    holding(({ shape }) => shape.includes("PHONE"), "receiver"),
    [
      ...holding(({ shape }) => shape.includes("PHONE"), "phone"),
      ...holding(({ mentions }) => mentions.some((one) => one.kind === "phone" && one.phone.ok), "unknown"),
    ],
  );
  const sizes = firstOf(
    [...headed("size"), ...holding(hasSize, "product")],
    holding(hasSize, "price", "unknown"),
    holding(isNumber, "product"),
    holding(isNumber, "unknown"),
    headed("quantity"),
    headed("price"),
  );
  const networks = [
    ...headed("network"),
    ...holding((cell) => !!cell.networks[0] && !/\bN\b/.test(cell.shape), "product", "unknown"),
  ];
  const statuses = [...headed("status"), ...holding(({ shape }) => outcome.test(shape), "unknown")];
  const unused = (columns: Column[]): Column[] =>
    columns.filter((one) => ![...phones, ...sizes].includes(one));
  return {
    phones,
    sizes: sizes.filter((column) => !phones.includes(column)),
    networks: unused(networks),
    quantities: unused(headed("quantity")),
    statuses: unused(statuses),
    notes: unused(headed("note", "product", "unknown")),
  };
}
