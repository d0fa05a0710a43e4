import { type Column, type Columns, chooseColumns, headerOf } from "./columns";
import { doubts } from "./doubts";
import type { Line } from "./line";
import { scanLine } from "./scan-line";

/** Any other status is asked about, since shops have many words for an order that is under way or over. */
const stillWanted =
  /^\W*(?:n\/?a|no|new|paid|false|unsent|not (?:yet )?(?:sent|done)|to ?(?:do|send|buy))?\W*$/i;
const paid = /^\W*(?:paid|yes|ok|done|received|confirmed|completed?|success(?:ful)?)?\W*$/i;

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
  const hasPhone = /\d/.test(phones);
  // A row whose cells have slipped out of their columns is read whole.
  if (
    row.cells.slice(width).some((extra) => extra.trim()) ||
    (!hasPhone && /\d(?:[ -]?\d){6}/.test(row.body))
  ) {
    const doubt = row.doubt ?? (columns.phones.length === 0 ? doubts.noReceivers : undefined);
    return { ...row, isRow: true, doubt };
  }
  if (!hasPhone && (/\b(?:(?:sub|grand)?totals?|sum)\b/i.test(row.body) || !/\p{L}/u.test(row.body)))
    return [];
  const sizes = columns.sizes.map((column) => sizeIn(cell(column), column)).join("\t");
  if (!/\d/.test(phones + sizes)) return row;

  // Suppliers' sheets have their own name for MTN. Outside this column, "Y'ello" is a greeting.
  const named = columns.networks
    .map(cell)
    .join("\t")
    .replace(/\by['’]?ello\b/gi, "MTN")
    .replace(/\bn\/?a\b|\d/gi, "");
  const notes = columns.notes
    .map(cell)
    .filter((note) => /\p{L}{2}|[^\p{L} -~]/u.test(note))
    .map(scanLine);
  const title = /\p{L}/u.test(named) ? named : columns.phones.map(({ name }) => name).join(" ");
  const networks = [title, ...notes.map((note) => note.networks.join(" "))].flatMap(
    (text) => scanLine(text).networks,
  );
  const checks: [isDoubtful: boolean, doubt: string][] = [
    [
      columns.quantities.some((one) => /\d/.test(cell(one)) && Number.parseFloat(cell(one)) !== 1),
      doubts.repeated,
    ],
    // With a column for each size, the cells are ticks or counts.
    [
      columns.sizes.some((one) => /^\d+ ?[gm]b$/.test(one.name) || /^-\d/.test(cell(one))),
      doubts.unclearSize,
    ],
    [
      columns.statuses.some((one) => !(/pay|momo/.test(one.name) ? paid : stillWanted).test(cell(one))),
      doubts.status,
    ],
    [title === named && scanLine(`${named}\t${sizes}`).networks.length === 0, doubts.unknownNetwork],
  ];
  const noted = notes.find(({ doubt }) => doubt && doubt !== doubts.sentence && doubt !== doubts.contact);
  const doubt = row.doubt ?? checks.find(([isDoubtful]) => isDoubtful)?.[1] ?? noted?.doubt;
  return { ...row, body: [phones, sizes, ...networks].join("\t"), isRow: true, doubt };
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
