import { and, desc, eq, gt } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { refuseBuyer, type User } from "#domain/people/accounts";
import { catalogQuery, type Product, toCatalog } from "#domain/selling/catalog";
import {
  type Closure,
  closureAt,
  hoursWarnings,
  type OpeningHours,
  openingHours,
} from "#domain/selling/hours";
import { maxLotSize, orders, priceLine } from "#domain/selling/orders";
import { formatTime, hourMs } from "#values/dates";
import { sumOf } from "#values/money";
import { findNetwork, type Network, networks } from "#values/networks";
import { prefixWarning } from "#values/phone";
import { invalid, mapOk, ok, type Result } from "#values/result";
import { plural } from "#values/text";
import { bundleKey } from "./draft-order";
import { type ParsedList, readOrderList, tooManyRows } from "./read-list";

/** A row as the parser produced it, or as the buyer has since edited it. */
export interface ListRow {
  line: number;
  text: string;
  network: string | null;
  offer: string | null;
  receiver: string | null;
  problem?: string | null | undefined;
  customer?: string | undefined;
}

export type PreviewRow = ListRow & { warnings: string[] } & (
    | (Bundle & { pricePesewas: number; problem: null })
    | { pricePesewas: null; problem: string }
  );

/** What to show before paying for a list. It reserves nothing. */
export interface ListPreview {
  rows: PreviewRow[];
  /** The total of the rows that have no problem. */
  totalPesewas: number;
  /** Warnings about the list as a whole. */
  warnings: string[];
  /** The notes of the products in it. */
  notes: string[];
  /** Null while the shop is open. Its message is among the warnings. */
  closure: Closure | null;
}

type Bundle = { network: Network; offer: string; receiver: string };
type PricingData = { catalog: Product[]; boughtAt: Map<string, number>; hours: OpeningHours; at: number };

/** How far back to look for repeats. A list is repeated after a longer gap than a single order is. */
const repeatWindowMs = hourMs;

/** Reads and prices a list. `typedNetwork` is for the rows that name none; without it, each prefix decides. */
export async function previewList(
  shop: Shop,
  buyer: User,
  list: string | Uint8Array,
  typedNetwork: string | null | undefined,
): Promise<Result<ListPreview & Pick<ParsedList, "leftOut">>> {
  const barred = refuseBuyer(buyer);
  if (barred) return barred;
  const network = typedNetwork ? findNetwork(typedNetwork) : null;
  if (network === undefined) return invalid("network", `The network must be one of ${networks.join(", ")}.`);
  const data = await loadPricingData(shop, buyer);
  return mapOk(await readOrderList(list, { network, catalog: data.catalog }), ({ rows, leftOut }) => ({
    ...priceRows(buyer, rows, data),
    leftOut,
  }));
}

/** Prices the rows again. A row that comes with a problem keeps it. */
export async function previewRows(
  shop: Shop,
  buyer: User,
  rows: readonly ListRow[],
): Promise<Result<ListPreview>> {
  return rows.length > maxLotSize
    ? tooManyRows
    : ok(priceRows(buyer, rows, await loadPricingData(shop, buyer)));
}

async function loadPricingData({ db, now }: Shop, buyer: User): Promise<PricingData> {
  const { network, offer, receiver, status, createdAt } = orders;
  const found = await read(db, {
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
    recent: db
      .select({ network, offer, receiver, status, createdAt })
      .from(orders)
      .where(and(eq(orders.userId, buyer.id), gt(createdAt, now() - repeatWindowMs)))
      .orderBy(desc(createdAt))
      .limit(2 * maxLotSize),
  });
  const bought = found.recent.filter((order) => order.status !== "rejected").reverse();
  return {
    catalog: toCatalog(found.catalog),
    hours: openingHours.from(found.hours),
    at: now(),
    boughtAt: new Map(bought.map((order) => [bundleKey(order), order.createdAt])),
  };
}

function priceRows(
  buyer: User,
  given: readonly ListRow[],
  { catalog, boughtAt, hours, at }: PricingData,
): ListPreview {
  const firstLines = new Map<string, number>();
  // A reply such as "024… done" is flagged, and means that the order for that number may have been served.
  const flaggedLines = new Map(given.filter((row) => row.problem).map((row) => [row.receiver, row.line]));
  let repeats = 0;
  const rows = given.map(({ line, text, network, offer, receiver, problem, customer }): PreviewRow => {
    const unpriced = { line, text, network, offer, receiver, customer, pricePesewas: null, warnings: [] };
    if (problem) return { ...unpriced, problem };
    const priced = priceLine(catalog, buyer, {
      network: network ?? "",
      offer: offer ?? "",
      receiver: receiver ?? "",
    });
    if (!priced.ok) return { ...unpriced, problem: priced.message };

    const { costPesewas: _cost, sizeMb: _size, ...shown } = priced.value;
    const key = bundleKey(shown);
    const [firstLine, earlier] = [firstLines.get(key), boughtAt.get(key)];
    if (firstLine === undefined) firstLines.set(key, line);
    if (earlier) repeats++;
    const warnings = [
      prefixWarning(shown.receiver, shown.network),
      firstLine !== undefined && `This repeats line ${firstLine}.`,
      flaggedLines.has(shown.receiver) &&
        `Check line ${flaggedLines.get(shown.receiver)}, which names this number too.`,
      earlier && `You already bought ${shown.offer} for this number at ${formatTime(earlier)}.`,
    ].filter((warning) => typeof warning === "string");
    return { line, text, customer, ...shown, problem: null, warnings };
  });

  const sellable = rows.filter((row) => row.problem === null);
  const inList = new Set(sellable.map((row) => row.network));
  return {
    rows,
    totalPesewas: sumOf(sellable, (row) => row.pricePesewas),
    warnings: [
      ...hoursWarnings(hours, at),
      ...(repeats > 1 ? [repeatWarning(repeats, sellable.length)] : []),
    ],
    closure: closureAt(hours, at),
    notes: catalog.flatMap(({ network, note }) => (note && inList.has(network) ? `${network}: ${note}` : [])),
  };
}

function repeatWarning(repeats: number, count: number): string {
  const what = repeats === count ? "this whole list" : `${repeats} of these ${plural(count, "bundle")}`;
  return `You already bought ${what} in the last hour. Paying buys them again.`;
}
