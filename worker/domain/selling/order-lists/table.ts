import { splitBefore } from "#values/split-before";
import { type Column, type Columns, chooseColumns, isHeader } from "./columns";
import type { Doubt } from "./doubts";
import { mentionKey } from "./draft-order";
import type { Line } from "./line";
import { type Scan, scanLine } from "./scan-line";

/** Statuses that mean "not sent yet". Any other is flagged, since shops mark handled orders in many ways. */
const stillWanted =
  /^(?:-*|0(?:\.00)?|n\/?a|no|new|paid|false|unsent|not (?:yet )?(?:sent|done)|to ?(?:do|send|buy))$/i;
const unpaid = /^(?:no|not .*|unpaid|pending|failed|declined|reversed)$/i;
const total = /\b(?:(?:sub|grand)?totals?|sum)\b|^\P{L}*$/iu;
/** An id or reference code, which is removed so that its letters are not read as words. */
const referenceCode = /(?<!\S)(?=\S{6})(?=\S{0,40}[a-z])\S{0,40}\d\S*/gi;

/** Under a header, only the columns that matter are read, so that a price is never a size. */
export function readTables(lines: Line[]): Line[] {
  const startsTable = (line: Line, [first]: Line[]) =>
    isHeader(line.cells) || (!!line.message?.sender && line.message !== first?.message);
  return splitBefore(lines, startsTable).flatMap((table) => {
    const [header, ...rows] = table;
    if (!header || !isHeader(header.cells) || !rows.some(({ cells }) => cells.length > 1)) return table;
    const columns = chooseColumns(header, rows);
    return rows.flatMap((row) => (row.cells.length > 1 ? readRow(row, columns) : row));
  });
}

function readRow(row: Line, columns: Columns): Line | [] {
  const cell = ({ place }: Column): string => row.cells[place]?.trim() ?? "";
  const phones = columns.phones.map((column) => withoutThousands(cell(column))).join("\t");
  const sizes = columns.sizes.map((column) => sizeIn(cell(column), column)).join("\t");
  if (/\b(?:cancel|refunded)/i.test(row.body)) row.doubt ??= "status";
  if (!/\d/.test(phones)) {
    if (/\d(?:[ -]?\d){6}/.test(row.body)) return { ...row, isRow: true, doubt: "misplaced" };
    if (total.test(row.body)) return [];
    if (!/\d/.test(sizes)) return row;
  }
  // Suppliers' sheets have their own name for MTN. Outside this column, "Y'ello" is a greeting.
  const named = columns.networks
    .map(cell)
    .join("\t")
    .replace(/\by['’]?ello\b/gi, "MTN");
  const isNamed = /[\p{L}\d]/u.test(named.replace(/\bn\/?a\b/gi, ""));
  const notes = scanLine(columns.notes.map(cell).join("\t").replace(referenceCode, ""));
  // A heading such as "Telecel numbers" names the network too.
  const { networks } = scanLine(isNamed ? named : columns.phones.map(({ name }) => name).join(" "));
  const body = [phones, sizes, ...networks, ...notes.networks].join("\t");
  const isUnknown = isNamed && !networks[0] && !scanLine(body).networks[0];
  const doubt = isUnknown ? "unknownNetwork" : (doubtInCells(columns, cell) ?? doubtInNotes(notes, body));
  return {
    ...row,
    body,
    isRow: true,
    customer: [...new Set(columns.names.map(cell).filter(isName))].join(" "),
    lacksNetwork: !!columns.networks[0] && !isNamed,
    doubt: row.doubt ?? doubt,
  };
}

/** A column headed "Customer" or "Contact" may hold numbers or addresses instead. */
function isName(cell: string): boolean {
  return /\p{L}/u.test(cell) && !/^(?:n\/?a|nil|none|null|unknown)$|^#|@|\d{7}/i.test(cell);
}

function doubtInCells(columns: Columns, cell: (column: Column) => string): Doubt | undefined {
  const isHandled = (one: Column) =>
    /pay|paid|momo/.test(one.name) ? unpaid.test(cell(one)) : !stillWanted.test(cell(one));
  // With a column for each size, the cells are ticks or counts.
  const isUnclear = (one: Column) => /^\d+ ?[gm]b$/.test(one.name) || /^-\d/.test(cell(one));
  const isSeveral = (one: Column) => /\d/.test(cell(one)) && Number.parseFloat(cell(one)) !== 1;
  if (columns.statuses.some(isHandled)) return "status";
  if (columns.sizes.some(isUnclear)) return "unclearSize";
  if (columns.quantities.some(isSeveral)) return "multipleBundles";
  return columns.notes.some((one) => !one.name && /\d/.test(cell(one))) ? "misplaced" : undefined;
}

/** A note is flagged only if it reports a status, or names another number or size than its row. */
function doubtInNotes({ mentions, doubt }: Scan, body: string): Doubt | undefined {
  const named = mentions
    .filter((one) => (one.kind === "size" ? one.size.unit : one.phone.ok))
    .map(mentionKey);
  const own = named[0] ? scanLine(body).mentions.map(mentionKey) : [];
  if (named.some((key) => !own.includes(key))) return "misplaced";
  return doubt === "sentence" || doubt === "contact" ? undefined : doubt;
}

/** A number in any of a spreadsheet's formats takes its column's unit. An error such as `#DIV/0!` is no size. */
function sizeIn(cell: string, { name, kind }: Column): string {
  const [, number] = /^'?(\d+(?:\.\d+|,\d{1,2})?(?:e[+-]?\d+)?)$/i.exec(withoutThousands(cell)) ?? [];
  const unit = kind === "price" ? "GHS" : (/\b[gm]b\b/.exec(name) ?? "");
  if (number) return `${Number(number.replace(",", "."))}${unit}`;
  return cell.startsWith("#") ? "" : cell;
}

function withoutThousands(cell: string): string {
  return /^[1-9]\d{0,2}(?:,\d{3}){1,3}$/.test(cell) ? cell.replaceAll(",", "") : cell;
}
