import { strToU8, zipSync } from "fflate";
import { importLimits, readWorkbook } from "#domain/kernel/spreadsheets";
import { succeeded } from "./results";

/** The cells of a workbook's first sheet. */
export async function cellsOf(bytes: Uint8Array): Promise<string[][]> {
  return succeeded(await readWorkbook(bytes, importLimits)).sheets[0].rows.map(({ cells }) => cells);
}

/** A cell's value, or its attributes and inner XML. Null leaves the cell out. */
type Cell = string | number | null | { attributes?: string; xml: string };
/** `attributes` are the row's own. */
type SheetRow = Cell[] | { attributes: string; cells: Cell[] };

interface SheetSource {
  name?: string;
  state?: string;
  rows?: SheetRow[];
  /** XML before and after the rows, such as `<cols>` and `<mergeCells>`. */
  before?: string;
  after?: string;
}

/** An `.xlsx` file with exactly this XML in it, which a library that writes workbooks would not allow. */
export function workbookOf(
  sheets: SheetSource[],
  { styles = "", strings = "", settings = "" } = {},
): Uint8Array {
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const links = (...targets: string[][]) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
      .map(([kind, target], n) => `<Relationship Id="rId${n}" Type="${type}/${kind}" Target="${target}"/>`)
      .join("")}</Relationships>`;
  const tabs = sheets.map(
    ({ name, state = "visible" }, n) =>
      `<sheet name="${name ?? `Sheet${n + 1}`}" sheetId="${n + 1}" state="${state}" r:id="rId${n}"/>`,
  );
  const parts = {
    "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${type}">${settings}<sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(
      ...sheets.map((_, n) => ["worksheet", `worksheets/sheet${n + 1}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "sharedStrings.xml"],
    ),
    "xl/styles.xml": `<styleSheet ${main}>${styles}</styleSheet>`,
    "xl/sharedStrings.xml": `<sst ${main}>${strings}</sst>`,
  };
  for (const [n, { rows = [], before = "", after = "" }] of sheets.entries()) {
    const data = `<sheetData>${rows.map(rowXml).join("")}</sheetData>`;
    parts[`xl/worksheets/sheet${n + 1}.xml`] = `<worksheet ${main}>${before}${data}${after}</worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

export function hidden(...cells: Cell[]): SheetRow {
  return { attributes: 'hidden="1"', cells };
}

export function merged(...ranges: string[]): string {
  return `<mergeCells>${ranges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>`;
}

/** The styles that `struck` needs. */
export const strikeStyles =
  '<fonts><font><strike val="0"/></font><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs>';

export function struck(text: string): Cell {
  return { attributes: 's="1" t="inlineStr"', xml: `<is><t>${text}</t></is>` };
}

function rowXml(row: SheetRow, place: number): string {
  const { attributes, cells } = Array.isArray(row) ? { attributes: "", cells: row } : row;
  const xml = cells.map((cell, column) => cellXml(cell, `${columnName(column)}${place + 1}`));
  return `<row r="${place + 1}" ${attributes}>${xml.join("")}</row>`;
}

function cellXml(cell: Cell, place: string): string {
  if (cell === null) return "";
  if (typeof cell === "number") return `<c r="${place}"><v>${cell}</v></c>`;
  if (typeof cell === "string") return `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<c r="${place}" ${cell.attributes ?? ""}>${cell.xml}</c>`;
}

function columnName(place: number): string {
  return (place >= 26 ? columnName(Math.floor(place / 26) - 1) : "") + String.fromCharCode(65 + (place % 26));
}

/** One sheet of text, which may have the characters that XML reserves. */
export function textWorkbook(rows: string[][]): Uint8Array {
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;") || null;
  return workbookOf([{ rows: rows.map((cells) => cells.map(escaped)) }]);
}
