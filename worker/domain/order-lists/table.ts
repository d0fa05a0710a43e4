import { type Column, type Columns, chooseColumns, headerOf } from "./columns";
import { doubts } from "./doubts";
import type { Line } from "./line";
import { scanLine } from "./scan-line";

/** Any other status is asked about, since shops have many words for an order that is under way or over. */
const stillWanted =
  /^\W*(?:n\/?a|no|new|paid|false|unsent|not (?:yet )?(?:sent|done)|to ?(?:do|send|buy))?\W*$/i;
const paid = /^\W*(?:paid|yes|ok|done|received|confirmed|completed?|success(?:ful)?)?\W*$/i;
const total = /\b(?:(?:sub|grand)?totals?|sum)\b|^\P{L}*$/iu;
/** An id, a date or a price, whose letters are no words. */
const code = /(?<!\S)(?=\S{4})\S*\d\S*/g;

/** Under a header, only the columns that matter are read, so that a price is never a size. */
export function readTables(lines: readonly Line[]): Line[] {
  const tables: { top?: Line; header?: Column[]; rows: Line[] }[] = [{ rows: [] }];
  for (const line of lines) {
    const [header, table] = [headerOf(line.cells), tables.at(-1)];
    if (header) tables.push({ top: line, header, rows: [] });
    else if (table?.top && line.message?.sender && line.message !== table.top.message)
      tables.push({ rows: [line] });
    else table?.rows.push(line);
  }
  return tables.flatMap(({ top, header, rows }) => {
    if (!top || !header) return rows;
    if (!rows.some(({ cells }) => cells.length > 1)) return [top, ...rows];
    const columns = chooseColumns(header, rows);
    return rows.flatMap((row) => (row.cells.length > 1 ? readRow(row, columns, header.length) : row));
  });
}

function readRow(row: Line, columns: Columns, width: number): Line | [] {
  const cell = ({ place }: Column): string => row.cells[place]?.trim() ?? "";
  const phones = columns.phones.map((column) => withoutThousands(cell(column))).join("\t");
  const sizes = columns.sizes.map((column) => sizeIn(cell(column), column)).join("\t");
  const hasPhone = /\d/.test(phones);
  const hasSlipped =
    row.cells.slice(width).join("").trim() || (!hasPhone && /\d(?:[ -]?\d){6}/.test(row.body));
  if (hasSlipped) return { ...row, isRow: true, doubt: columns.phones[0] ? row.doubt : doubts.noReceivers };
  if (!hasPhone && total.test(row.body)) return [];
  if (!/\d/.test(phones + sizes)) return row;

  // Suppliers' sheets have their own name for MTN. Outside this column, "Y'ello" is a greeting.
  const named = columns.networks
    .map(cell)
    .join("\t")
    .replace(/\by['’]?ello\b/gi, "MTN");
  const isNamed = /\p{L}/u.test(named.replace(/\bn\/?a\b/gi, ""));
  const notes = scanLine(columns.notes.map(cell).join("\t").replace(code, ""));
  // A heading such as "Telecel numbers" names the network too.
  const own = scanLine(isNamed ? named : columns.phones.map(({ name }) => name).join(" ")).networks;
  const body = [phones, sizes, ...own, ...notes.networks].join("\t");
  const noted = notes.doubt === doubts.sentence || notes.doubt === doubts.contact ? undefined : notes.doubt;
  const isUnknown = isNamed && !own[0] && scanLine(body).networks.length === 0;
  const doubt = row.doubt ?? doubtInCells(columns, cell) ?? (isUnknown ? doubts.unknownNetwork : noted);
  return { ...row, body, isRow: true, doubt };
}

function doubtInCells({ quantities, sizes, statuses }: Columns, cell: (column: Column) => string) {
  if (quantities.map(cell).some((count) => /\d/.test(count) && Number.parseFloat(count) !== 1))
    return doubts.repeated;
  // With a column for each size, the cells are ticks or counts.
  if (sizes.some((one) => /^\d+ ?[gm]b$/.test(one.name) || /^-\d/.test(cell(one)))) return doubts.unclearSize;
  const isSettled = (one: Column) => !(/pay|momo/.test(one.name) ? paid : stillWanted).test(cell(one));
  return statuses.some(isSettled) ? doubts.status : undefined;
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
