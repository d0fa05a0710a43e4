import { delimiters, splitCells } from "#domain/kernel/spreadsheets";
import { normalize } from "#domain/selling/order-lists";
import type { Network } from "#values/networks";
import type { AmountName } from "#values/packages";
import { invalid, ok, type Result } from "#values/result";
import { cleanLine } from "#values/text";
import type { PriceRow, Section } from "./price-row";
import { noLevel, noNetwork } from "./typed-line";
import {
  levelsIn,
  networksIn,
  otherWords,
  readAmount,
  respellSizes,
  unknownLevel,
  withoutNetworks,
} from "./words";

/** A column of prices. What its name leaves out comes from the row or the headings. */
type PriceColumn = { place: number; level: AmountName | undefined; network: Network | undefined };

export interface Table {
  delimiter: string;
  titles: string[];
  offerPlace: number;
  networkPlace: number;
  /** The unit of a size that is a bare number, from a name such as "Size (GB)". */
  unit: string;
  prices: PriceColumn[];
  /** The names of the columns that are not read. */
  ignored: string[];
  /** A second column of sizes stands between the prices, so a row holds more than one bundle. */
  isSideBySide: boolean;
}

const offerTitle = /\b(?:offer|size|bundle|package|volume|data|plan|capacity|gb|gigs?|mb)s?\b/i;
const networkTitle = /^(?:network|operator|carrier|provider|telco)s?(?: name)?$/i;
const priceTitle = /\b(?:price|amount|rate|gh[sc]?|cedi)s?\b|[₵¢]/i;
export const totalRow = /^(?:grand |sub ?)?totals?\W*$/i;
const noPrice = /^(?:-*|n\/?a|nil|none|null)$/i;

/** The table that this line heads, if it is a row of column names. */
export function readHeader(line: string): Table | undefined {
  if (/\d ?[gm]b|(?:^|[\t;,|])\W{0,5}\d[\d.,]{0,20}\W{0,5}(?:$|[\t;,|])/i.test(line)) return undefined;
  return delimiters.map((delimiter) => toTable(cellsOf(line, delimiter), delimiter)).find(Boolean);
}

function toTable(titles: string[], delimiter: string): Table | undefined {
  const names = titles.map((title) =>
    normalize(title.replace(/(?<=price)(?=\p{L})|(?<=\p{L})(?=price)/giu, " ")),
  );
  const networkPlace = names.findIndex((name) => networkTitle.test(name));
  const isOffer = (name: string) => offerTitle.test(name) && !priceTitle.test(name) && !levelsIn(name)[0];
  const named = names.findIndex(isOffer);
  const offerPlace = named >= 0 ? named : networkPlace === 0 ? 1 : 0;
  const prices = names.flatMap((name, place): PriceColumn | [] => {
    const [levels, networks] = [levelsIn(name), networksIn(name)];
    const isPrice = levels.length === 1 || networks.length === 1 || priceTitle.test(name);
    const isClear = otherWords(name).length === 0 && levels.length <= 1 && networks.length <= 1;
    return place !== offerPlace && isPrice && isClear
      ? { place, level: levels[0], network: networks[0] }
      : [];
  });
  // "MTN, Telecel" and "Customer, Agent" name no column of sizes.
  const first = names[offerPlace] ?? "";
  const isList = named < 0 && (levelsIn(first)[0] || (networksIn(first)[0] && prices[0]?.network));
  if (prices.length === 0 || isList) return undefined;
  const read = [offerPlace, networkPlace, ...prices.map(({ place }) => place)];
  const ignored = titles.filter((title, place) => title && !read.includes(place));
  const unit = /\b(?:gb|gig|mb)(?=s?\b)/i.exec(first)?.[0] ?? "";
  const isSideBySide = named >= 0 && names.slice(prices[0]?.place, prices.at(-1)?.place).includes(first);
  return { delimiter, titles, offerPlace, networkPlace, unit, prices, ignored, isSideBySide };
}

/** A spreadsheet keeps text from being read as a number or a formula by writing `'5` or `="5"`. */
export function cellsOf(line: string, delimiter: string): string[] {
  const unpadded = line.replace(/(?<=^|[\t;,|]) +(?=")|(?<=") +(?=$|[\t;,|])/g, "");
  return splitCells(unpadded, delimiter).map((cell) =>
    cleanLine(cell).replace(/^="(.*)"$|^'(?=[\d=+@-])|(?<=;)'(?=[ "]*[=+@-])/g, "$1"),
  );
}

/** A row with a column for each network holds several bundles. An empty cell keeps the price that the shop has. */
export function readTableRow(cells: string[], table: Table, section: Section): Result<PriceRow[]> {
  if (cells.slice(table.titles.length).some(Boolean))
    return invalid("list", "This row has more cells than there are column names. Write 4.50, not 4,50.");
  const given = table.prices.filter(({ place }) => !noPrice.test(normalize(cells[place] ?? "")));
  const written = cells[table.offerPlace] ?? "";
  if (given.length === 0 || totalRow.test(cells.find(Boolean) ?? "")) return ok([]);
  if (written === "") return invalid("list", "This row has prices but no size.");
  const offer = offerIn(written, table.unit);

  const levels = levelsOfRow(cells) ?? section.levels;
  const rows = new Map<Network, PriceRow>();
  for (const column of given) {
    const named = table.networkPlace < 0 ? networksIn(written.replace(/^at\b(?! ?\d)/i, ""))[0] : undefined;
    const network = column.network ?? named ?? section.network;
    if (!network) return noNetwork;
    const level = column.level ?? (levels.length === 1 ? levels[0] : undefined);
    if (!level) return noLevel;
    const amount = readAmount(
      cleanLine((cells[column.place] ?? "").normalize("NFKC").replaceAll("*", "")),
      level,
    );
    if (!amount.ok) return amount;
    const row = rows.get(network) ?? { network, written, offer, amounts: {} };
    if (level in row.amounts)
      return invalid(
        "list",
        `Two columns give the same level's price. Rename "${table.titles[column.place]}".`,
      );
    row.amounts[level] = amount.value;
    rows.set(network, row);
  }
  return ok([...rows.values()]);
}

/** What a cell such as "Agent" says about its row's price. Empty for a level that the shop does not have. */
function levelsOfRow(cells: string[]): AmountName[] | undefined {
  const cell = cells.map(normalize).find((text) => {
    const words = otherWords(text);
    return words.every((word) => unknownLevel.test(word)) && words.length + levelsIn(text).length > 0;
  });
  return cell === undefined ? undefined : levelsIn(cell);
}

function offerIn(written: string, unit: string): string {
  const bare = written.normalize("NFKC").replaceAll("*", "");
  const sized = cleanLine(respellSizes(withoutNetworks(/^[\d.,]+$/.test(bare) ? bare + unit : bare)));
  return /^\W*\d/.test(sized) ? sized.replace(/^\W+/, "") : written;
}
