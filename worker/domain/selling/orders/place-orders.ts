import { eq, sql } from "drizzle-orm";
import { compiledRead, type Shop } from "#domain/kernel";
import { fingerprintOf } from "#domain/kernel/idempotency";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { refuseBuyer, type User } from "#domain/people/accounts";
import { catalogQuery, toCatalog } from "#domain/selling/catalog";
import { openingHours, refuseIfClosed } from "#domain/selling/hours";
import { sellingPricesQuery } from "#domain/selling/stores";
import { formatCedis, parseCedis, sumOf } from "#values/money";
import { findNetwork } from "#values/networks";
import { parsePhone } from "#values/phone";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { offerKey } from "#values/sizes";
import { newLot } from "./new-lot";
import { type BuyerOrder, forBuyer, orderNews, ordersWhere } from "./order";
import { type OrderLine, priceLines } from "./price-lines";
import { orders } from "./tables";

export const maxLotSize = 2000;

export interface Purchase {
  lines: OrderLine[];
  /** The total that the buyer saw, in cedis. If it is no longer the price, nothing is bought. */
  expectedTotal?: string | number | undefined;
  idempotencyKey?: string | undefined;
}

/** Buys every line from the wallet at the buyer's own price, or none of them. */
export async function placeOrders(
  shop: Shop,
  buyer: User,
  { lines: typedLines, expectedTotal, idempotencyKey }: Purchase,
): Promise<Result<{ orders: BuyerOrder[]; balancePesewas: number }>> {
  if (typedLines.length === 0) return invalid("rows", "There is nothing to buy.");
  if (typedLines.length > maxLotSize) {
    return refuse(
      "too_large",
      `At most ${maxLotSize.toLocaleString("en")} bundles can be bought at once.`,
      "rows",
    );
  }
  const expected = expectedTotal === undefined ? ok(null) : parseCedis(expectedTotal, "totalAmount");
  if (!expected.ok) return expected;

  const lines = typedLines.map(({ network, offer, receiver, registration, customer }) => ({
    network,
    offer,
    receiver,
    registration,
    customer,
  }));
  const done = await runCommand(shop, placeOrdersCommand, {
    userId: buyer.id,
    actorId: buyer.id,
    input: { lines, expectedPesewas: expected.value },
    content: [lines.map(normalizeLine), expected.value],
    idempotencyKey,
    equivalents:
      lines.length > 1 ? [] : lines.map((line) => fingerprintOf(shop, checkoutContent(line, expected.value))),
  });
  if (!done.ok) return done;
  return ok({ orders: done.value.orders.map(forBuyer), balancePesewas: done.value.owner.balancePesewas });
}

/**
 * The content that is fingerprinted for a checkout's idempotency key. A paid checkout spends its key with
 * this fingerprint, which lets a wallet purchase under the same key recognise it as a repeat.
 */
export function checkoutContent(line: OrderLine, expectedPesewas: number | null): unknown {
  return [normalizeLine(line), expectedPesewas];
}

/** Normalizes a line, so that a retry in another spelling still counts as the same request. */
function normalizeLine({ network, offer, receiver, registration }: OrderLine): unknown {
  const phone = parsePhone(receiver);
  return [
    findNetwork(network),
    offerKey(offer),
    phone.ok ? phone.value : receiver,
    registration?.fingerprint,
  ];
}

export function priceChanged(pricePesewas: number): Refusal {
  return refuse("price_changed", `The price is now ${formatCedis(pricePesewas)}. Please confirm again.`);
}

const ordersOfLot = compiledRead((db) => ordersWhere(db, eq(orders.lot, sql.placeholder("lot"))));

export const placeOrdersCommand = defineCommand({
  kind: "place_orders",
  reads: (db, _input: { lines: OrderLine[]; expectedPesewas: number | null }, ownerId) => ({
    sellingPrices: sellingPricesQuery(db, ownerId),
    catalog: catalogQuery(db),
    hours: openingHours.query(db),
  }),
  decide(shop, { owner, input }, facts): Result<Change<{ lot: string }>> {
    const barred = refuseBuyer(owner);
    if (barred) return barred;
    const closed = refuseIfClosed(openingHours.from(facts.hours), shop.now());
    if (closed) return closed;
    const priced = priceLines(toCatalog(facts.catalog), facts.sellingPrices, owner, input.lines);
    if (!priced.ok) return priced;
    const totalPesewas = sumOf(priced.value, (line) => line.pricePesewas);
    if (input.expectedPesewas !== null && input.expectedPesewas !== totalPesewas) {
      return priceChanged(totalPesewas);
    }
    if (totalPesewas > owner.balancePesewas) {
      return refuse("insufficient_balance", "Insufficient balance. Please top up your wallet.");
    }
    return ok(newLot(shop, owner, priced.value));
  },
  readBack: (db, { lot }: { lot: string }) => ({ orders: ordersOfLot(db, { lot }) }),
  news: (after) => orderNews.of(after.orders),
});
