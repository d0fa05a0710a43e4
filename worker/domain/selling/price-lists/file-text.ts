import { decodeText, isWorkbook, listLimits, type Row, readWorkbook } from "#domain/kernel/spreadsheets";
import { listTooLarge, maxListBytes } from "#domain/selling/order-lists";
import { invalid, mapOk, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import { refuseLongList } from "./read-prices";
import { networksIn } from "./words";

export interface FileText {
  text: string;
  /** Sentences about what was not read, such as a workbook's hidden rows. */
  leftOut: string[];
}

const notAList = invalid(
  "file",
  "This file is not text, CSV or .xlsx. Save an old .xls as .xlsx, or copy the text out of a picture or PDF.",
);
/** A CSV's quoted cell, which may hold line breaks. The bound stops a stray quote from swallowing rows. */
const quotedCell = /(?<=^|[,;\t])"(?:[^"]|""){0,100}"(?=$|[,;\t])/gm;

/** A file as the text that could have been pasted, so that the owner can correct it and one reader serves both. */
export async function textOfFile(bytes: Uint8Array): Promise<Result<FileText>> {
  if (bytes.length > maxListBytes) return listTooLarge;
  const file = isWorkbook(bytes) ? await workbookText(bytes) : plainText(bytes);
  const tooLong = file.ok && refuseLongList(file.value.text);
  return tooLong ? { ...tooLong, field: "file" } : file;
}

function plainText(bytes: Uint8Array): Result<FileText> {
  const text = decodeText(bytes);
  if (text === undefined || text.startsWith("%PDF")) return notAList;
  return ok({ text: text.replace(quotedCell, (cell) => cell.replace(/[\r\n]+/g, " ")), leftOut: [] });
}

async function workbookText(bytes: Uint8Array): Promise<Result<FileText>> {
  return mapOk(await readWorkbook(bytes, listLimits), ({ sheets, leftOut }) => {
    const filled = sheets.filter(({ rows }) => rows.length > 0);
    const texts = filled.map(({ name, rows }) => {
      // A sheet's name is a heading for its rows.
      const isHeading = filled.length > 1 || networksIn(name).length > 0;
      return [...(isHeading ? [`Sheet: ${name}`] : []), ...rows.map(rowText)].join("\n");
    });
    return { text: texts.join("\n\n"), leftOut };
  });
}

/** A row that is struck through is marked as WhatsApp marks one. */
function rowText({ cells, isStruck }: Row): string {
  const text = cells.map(cleanLine).join("\t");
  return isStruck ? `~${text}~` : text;
}
