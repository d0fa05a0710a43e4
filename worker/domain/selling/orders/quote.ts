import { and, eq, gt, ne } from "drizzle-orm";
import { read, type Shop } from "#domain/kernel";
import { refuseBuyer, type User } from "#domain/people/accounts";
import { catalogQuery, toCatalog } from "#domain/selling/catalog";
import { hoursWarnings, openingHours, refuseIfClosed } from "#domain/selling/hours";
import { formatTime, minuteMs } from "#values/dates";
import { parsePhone, prefixWarning } from "#values/phone";
import { ok, type Result } from "#values/result";
import { type OrderLine, type PricedLine, priceLine } from "./price-lines";
import { orders } from "./tables";

/** What to show before payment. It reserves nothing. */
export interface Quote extends Omit<PricedLine, "costPesewas" | "registration"> {
  /** Negative when the wallet is short. */
  balanceAfterPesewas: number;
  /** The product's note, or empty. */
  note: string;
  warnings: string[];
}

/** Buying the same bundle for the same number this soon is usually a mistake. */
const repeatWindowMs = 10 * minuteMs;

export async function quoteOrder(shop: Shop, buyer: User, line: OrderLine): Promise<Result<Quote>> {
  const barred = refuseBuyer(buyer);
  if (barred) return barred;
  const receiver = parsePhone(line.receiver);
  const found = await read(shop.db, {
    catalog: catalogQuery(shop.db),
    hours: openingHours.query(shop.db),
    recent: shop.db
      .select({ network: orders.network, offer: orders.offer, createdAt: orders.createdAt })
      .from(orders)
      .where(
        and(
          eq(orders.receiver, receiver.ok ? receiver.value : ""),
          gt(orders.createdAt, shop.now() - repeatWindowMs),
          eq(orders.userId, buyer.id),
          ne(orders.status, "rejected"),
        ),
      ),
  });
  const hours = openingHours.from(found.hours);
  const closed = refuseIfClosed(hours, shop.now());
  if (closed) return closed;
  const catalog = toCatalog(found.catalog);
  const priced = priceLine(catalog, buyer, line);
  if (!priced.ok) return priced;
  const { costPesewas: _cost, registration: _registration, ...shown } = priced.value;
  const repeat = found.recent.findLast(
    ({ network, offer }) => network === shown.network && offer === shown.offer,
  );
  return ok({
    ...shown,
    balanceAfterPesewas: buyer.balancePesewas - shown.pricePesewas,
    note: catalog.find(({ network }) => network === shown.network)?.note ?? "",
    warnings: [
      ...hoursWarnings(hours, shop.now()),
      prefixWarning(shown.receiver, shown.network),
      repeat && `You already bought ${shown.offer} for this number at ${formatTime(repeat.createdAt)}.`,
    ].filter((warning) => warning !== undefined),
  });
}
