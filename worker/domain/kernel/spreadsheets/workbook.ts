import { posix } from "node:path";
import { invalid, ok, type Result } from "#values/result";
import { plural } from "#values/text";
import type { Row } from "./delimited";
import { type Archive, type Attributes, isTrue, openArchive, unescapeXml } from "./read-xlsx/archive";
import { hasContent, readSheet, type WorkbookContext } from "./read-xlsx/read-sheet";
import { readSharedStrings } from "./read-xlsx/strings";
import { readStyles } from "./read-xlsx/styles";
import { visibleSheet } from "./read-xlsx/visible-sheet";
import { counterFor, OverLimit, type WorkbookLimits } from "./workbook-limits";

export interface Worksheet {
  name: string;
  /** Its visible rows that hold something. */
  rows: Row[];
  hasHiddenColumns?: boolean;
}

export interface Workbook {
  sheets: Worksheet[];
  /** Sentences that tell the user what was not read, such as hidden rows. */
  leftOut: string[];
}

type Tab = { name: string; path: string; isHidden: boolean };

const unreadable = invalid("file", "This file could not be read. Save it as .xlsx or CSV, with no password.");

export function isWorkbook(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";
}

/** Reads the visible content of an `.xlsx` file as text. */
export async function readWorkbook(bytes: Uint8Array, limits: WorkbookLimits): Promise<Result<Workbook>> {
  try {
    const { book, tabs } = await openBook(openArchive(bytes, counterFor(limits)));
    return ok(await readTabs(book, tabs));
  } catch (error) {
    return error instanceof OverLimit ? error.refusal : unreadable;
  }
}

async function openBook(archive: Archive): Promise<{ book: WorkbookContext; tabs: Tab[] }> {
  const path = (await linksOf(archive, "/")).get("officeDocument") ?? "";
  const links = await linksOf(archive, path);
  const tabs: Tab[] = [];
  let dayZeroMs = Date.UTC(1899, 11, 30);
  await archive.scan(path, {
    open: {
      workbookPr({ date1904 }) {
        if (isTrue(date1904)) dayZeroMs = Date.UTC(1904, 0, 1);
      },
      sheet({ name = "", state = "visible", ...others }) {
        archive.count("sheets");
        const id = Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1];
        // Excel allows a name 31 characters, and a list may repeat it on each row.
        tabs.push({
          name: unescapeXml(name).slice(0, 31),
          path: links.get(`#${id}`) ?? "",
          isHidden: state !== "visible",
        });
      },
    },
  });
  if (tabs.length === 0) throw new Error("The zip is not a workbook");
  const strings = await readSharedStrings(archive, links.get("sharedStrings"));
  const styles = await readStyles(archive, links.get("styles"));
  return { book: { archive, strings, styles, dayZeroMs }, tabs };
}

/** The paths that a part links to, keyed by `#id` and by the last word of the relationship's type. */
async function linksOf({ scan, count }: Archive, path: string): Promise<Map<string, string>> {
  const links = new Map<string, string>();
  const { dir, base } = posix.parse(path);
  const Relationship = ({ Id, Type = "", Target = "" }: Attributes): void => {
    count("parts");
    const target = posix.resolve(dir, Target);
    links.set(`#${Id}`, target).set(posix.basename(Type), target);
  };
  await scan(`${dir}/_rels/${base}.rels`, { open: { Relationship } });
  return links;
}

async function readTabs(book: WorkbookContext, tabs: Tab[]): Promise<Workbook> {
  const sheets: Worksheet[] = [];
  const hidden = { sheet: 0, row: 0, column: 0 };
  const notes = new Set<string>();
  for (const { name, path, isHidden } of tabs) {
    if (isHidden) {
      if (await hasContent(book.archive, path)) hidden.sheet++;
      continue;
    }
    const stored = await readSheet(book, path);
    const { rows, hiddenRows, hiddenColumns } = visibleSheet(stored, book.archive.count);
    sheets.push({ name, rows, hasHiddenColumns: hiddenColumns > 0 });
    hidden.row += hiddenRows;
    hidden.column += hiddenColumns;
    if (stored.hasUncalculated)
      notes.add(
        "Some formulas were saved with no result, and read as #N/A. Open the file and save it again.",
      );
    if (stored.hasStrikeRule)
      notes.add("Conditional formatting was not read. Check for rows that it strikes through.");
  }
  const sentences = Object.entries(hidden)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${plural(count, `hidden ${noun}`)} ${count === 1 ? "was" : "were"} left out.`);
  return { sheets, leftOut: [...sentences, ...notes] };
}
