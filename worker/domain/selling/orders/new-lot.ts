import { defineEvent, eventWrites, insertRows, newReference, type Shop } from "#domain/kernel";
import type { Change } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import { only } from "#values/assert";
import { sumOf } from "#values/money";
import { plural } from "#values/text";
import { describeOrder, type Order } from "./order";
import type { PricedLine } from "./price-lines";
import { afaRegistrations, orderEvents, orders } from "./tables";
import { totalWrites } from "./totals";

/** Orders were paid for together. The payload is their lot's reference. */
export const lotPlaced = defineEvent<string>();

export type PlacedOrder = PricedLine & Pick<Order, "reference" | "userId" | "buyerLevel" | "createdAt">;

/** The same moment as `lotPlaced`, for subscribers that need the orders themselves. */
export const ordersPlaced = defineEvent<readonly PlacedOrder[]>();

/** The orders for these lines and the one transfer that pays for them all. */
export function newLot(
  shop: Shop,
  { id: userId, level: buyerLevel }: User,
  lines: readonly PricedLine[],
): Change<{ lot: string }> {
  const createdAt = shop.now();
  const lot = newReference(shop.random);
  const placed = lines.map((line, place) => ({
    ...line,
    reference: place === 0 ? lot : newReference(shop.random),
    lot,
    lotSize: lines.length,
    userId,
    buyerLevel,
    status: "pending" as const,
    isRefunded: false,
    lastEventNumber: 1,
    createdAt,
  }));
  const events = placed.map(({ reference, status }) => ({
    orderReference: reference,
    userId,
    number: 1,
    kind: "placed" as const,
    status,
    actorId: userId,
    createdAt,
  }));
  const registrations = placed.flatMap(({ reference, registration }) =>
    registration ? [{ ...registration, orderReference: reference, createdAt }] : [],
  );
  const memo = lines.length === 1 ? describeOrder(only(lines, "a line")) : plural(lines.length, "bundle");
  return {
    transfers: [
      { kind: "purchase", cause: lot, amountPesewas: sumOf(lines, (line) => line.pricePesewas), memo },
    ],
    writes: [
      ...insertRows(orders, placed),
      ...insertRows(orderEvents, events),
      ...insertRows(afaRegistrations, registrations),
      ...totalWrites([], placed),
      ...eventWrites(shop, ordersPlaced, placed),
      ...eventWrites(shop, lotPlaced, lot),
    ],
    receipt: { lot },
  };
}
