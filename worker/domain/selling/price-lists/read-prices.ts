// Turns a typed list, a copied chat or a table into rows of prices. A line that could mean two things is a
// problem for the owner to correct, and a line with digits that gave nothing is listed, so that none is lost unseen.
import { splitLines } from "#domain/kernel/spreadsheets";
import { normalize, readChat } from "#domain/selling/order-lists";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";
import { Headings } from "./headings";
import type { LineNote, PriceRow, Section } from "./price-row";
import { cellsOf, readHeader, readTableRow, type Table, totalRow } from "./table";
import { readTypedLine } from "./typed-line";
import { networksIn } from "./words";

/** Room for the largest catalog, 400 packages, with a list for each level. */
const maxLines = 2000;
const maxCharacters = 100_000;
const maxLineLength = 2000;

/** WhatsApp's strike-through, which marks an old price or a whole line. */
const struckText = /~(?=\S)[^~]*(?<=[^ ~])~/g;
const struckLine = /^\s*~[^~]*~\s*$/;

const sideBySide = "Two tables stand side by side. Put one under the other, each below its network's name.";
const twoRowHeader = 'The column names take two rows. Join them into one, with names such as "MTN Agent".';

export interface ParsedPrices {
  rows: (PriceRow & Omit<LineNote, "message">)[];
  /** Lines that must be corrected before anything is saved. */
  problems: LineNote[];
  skipped: LineNote[];
}

export function refuseLongList(text: string): Refusal | undefined {
  if (text.length <= maxCharacters && splitLines(text.trimEnd()).length <= maxLines) return undefined;
  return refuse("too_large", "A price list can have at most 2,000 lines and 100,000 characters.", "list");
}

/** `chosen` holds until a heading says otherwise. */
export function readPrices(list: string, chosen: Section): Result<ParsedPrices> {
  const tooLong = refuseLongList(list);
  if (tooLong) return tooLong;
  const texts = splitLines(list);
  const long = texts.findIndex((text) => text.length > maxLineLength);
  if (long >= 0)
    return invalid("list", `Line ${long + 1} is too long. Put each bundle on a line of its own.`);

  const lines = texts.map((text, place) => ({
    line: place + 1,
    text,
    body: text,
    cells: [text],
    message: undefined,
  }));
  const reader = new Reader(chosen);
  for (const { line, cells } of readChat(lines)) reader.read(line, cells[0] ?? "");
  return ok(reader.parsed);
}

class Reader {
  readonly parsed: ParsedPrices = { rows: [], problems: [], skipped: [] };
  readonly #headings: Headings;
  #table: Table | undefined;
  /** The table that the line before this one heads. */
  #above: Table | undefined;

  constructor(chosen: Section) {
    this.#headings = new Headings(chosen);
  }

  read(line: number, written: string): void {
    const where = { line, text: cleanLine(written.replaceAll("\t", " | ")).slice(0, 120) };
    const skip = (message: string): void => void this.parsed.skipped.push({ ...where, message });
    if (!/[\p{L}\d]/u.test(written)) return;
    if (struckLine.test(written)) {
      skip("It is struck through.");
      return;
    }
    // A table that is drawn in text has a bar at each end.
    const text = written.replace(/^ *\|(.*)\| *$/, "$1");

    const table = readHeader(text);
    const above = this.#above;
    this.#above = table;
    if (table || /^sheet:/i.test(text)) this.#table = table;
    if (table) {
      if (table.isSideBySide) this.parsed.problems.push({ ...where, message: sideBySide });
      else if (above?.prices[1]) this.parsed.problems.push({ ...where, message: twoRowHeader });
      // One name above the row of names is the table's title.
      else if (above) this.#headings.read(normalize(above.titles.join(" ")));
      this.#headings.read(normalize(table.titles[table.offerPlace] ?? ""));
      if (table.ignored[0]) skip(`These columns were not read: ${table.ignored.join(", ")}.`);
      return;
    }
    const rows = this.#rowsOf(text);
    if (!rows.ok) this.parsed.problems.push({ ...where, message: rows.message });
    else if (rows.value.length > 0) {
      this.parsed.rows.push(...rows.value.map((row) => ({ ...row, ...where })));
      this.#headings.notePrices();
    } else if (!this.#headings.read(normalize(text)) || /\d/.test(text))
      skip("No size with a price was found in it.");
  }

  #rowsOf(text: string): Result<PriceRow[]> {
    const table = this.#table;
    const cells = table ? cellsOf(text, table.delimiter) : [];
    if (!table || cells.length < 2) {
      // Typed lines under a row of names give their prices in that row's order.
      const levels = table?.prices.flatMap(({ level }) => level ?? []) ?? [];
      const { section } = this.#headings;
      return readTypedLine(
        normalize(text.replace(struckText, "")),
        levels.length > 0 ? { ...section, levels } : section,
      );
    }
    if (table.isSideBySide) return ok([]);
    // An empty network cell means "as above".
    const name = cells[table.networkPlace];
    if (name && cells.filter(Boolean).length > 1 && !totalRow.test(name)) {
      const [network, another] = networksIn(normalize(name));
      this.#headings.section = { ...this.#headings.section, network: another ? undefined : network };
      if (!network) return invalid("list", `"${name.slice(0, 30)}" is not MTN, Telecel, AirtelTigo or AFA.`);
    }
    return readTableRow(cells, table, this.#headings.section);
  }
}
