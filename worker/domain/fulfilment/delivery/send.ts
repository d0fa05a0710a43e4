import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import {
  type SupplierName,
  type SupplyRequest,
  supplierLabel,
  supplierOf,
} from "#domain/fulfilment/suppliers";
import { read, type Shop, withRetries } from "#domain/kernel";
import { defineJob, done, handle } from "#domain/kernel/outbox";
import { closureAt, openingHours } from "#domain/selling/hours";
import { type Order, openAfaDetails, orders, ordersWhere, type Step } from "#domain/selling/orders";
import { assert } from "#values/assert";
import { afa } from "#values/networks";
import { type Attempt, attemptsWhere, nextAttempt } from "./attempt";
import { commitSteps, followAttemptWrites, recordReport } from "./record-report";
import { attempts } from "./tables";
import { isSendable } from "./waiting";

/**
 * A lot goes out in up to four slices, each a job that sends one order and then rejoins the end of
 * its lane. So however large the lot, another buyer's order waits behind four calls at most.
 */
interface Slice {
  supplier: SupplierName;
  lot: string;
  number: number;
}

export const sliceOfOrder: SQL<number> = sql`(${orders.id} % 4)`;

export const sendSliceJob = defineJob<Slice>("send_slice", {
  lane: ({ supplier }) => supplier,
  encode: ({ lot, number }) => ({ subject: `${lot}/${number}` }),
  decode({ lane, subject }) {
    const [lot = "", number] = subject.split("/");
    return { supplier: lane, lot, number: Number(number) };
  },
});

/** The subject of the job that sends an order, for a query on `orders`. */
export const sliceSubject: SQL = sql`${orders.lot} || '/' || ${sliceOfOrder}`;

/**
 * Sends the slice's next waiting order. A rerun after a crash skips the order that was already claimed: its
 * attempt is unknown, and the look-up job that was committed with it resolves that.
 */
export const sendSlice = handle(sendSliceJob, async (shop, slice) => {
  const supplier = supplierOf(shop, slice.supplier);
  if (!supplier) return done;
  const taken = await withRetries(shop, () => claimNextOrder(shop, slice));
  if (!taken) return done;
  const { order, request } = taken;
  await recordReport(shop, request.reference, { source: "send", ...(await supplier.buy(request)) });
  return order.lotSize > 1 ? { end: "again", afterMs: 0 } : done;
});

/**
 * Claims the slice's next order and records its attempt before the call. Optimistic lock: the order's unique
 * event number fails the loser of a race with a cancel, a rejection or another sender.
 */
async function claimNextOrder(
  shop: Shop,
  { supplier, lot, number }: Slice,
): Promise<{ order: Order; request: SupplyRequest } | undefined> {
  const { db } = shop;
  const next = db
    .select({ id: orders.id })
    .from(orders)
    .where(and(eq(orders.lot, lot), eq(sliceOfOrder, number), isSendable(shop, supplier)))
    .orderBy(orders.id)
    .limit(1);
  const { found, earlier, hours } = await read(db, {
    hours: openingHours.query(db),
    found: ordersWhere(db, inArray(orders.id, next)),
    earlier: attemptsWhere(db, inArray(orders.id, next)),
  });
  const [order] = found;
  if (!order || closureAt(openingHours.from(hours), shop.now())) return undefined;
  const attempt = nextAttempt(shop, order, supplier, earlier);
  const request = await requestFor(shop, order, attempt);
  await commitSteps(
    shop,
    null,
    [handOverStep(shop, order, attempt, "Sent")],
    [db.insert(attempts).values(attempt), ...followAttemptWrites(shop, attempt)],
  );
  return { order, request };
}

export function handOverStep(
  shop: Shop,
  order: Order,
  { supplier, reference }: Attempt,
  verb: "Sent" | "Sent again",
): Step {
  const note = `${verb} to ${supplierLabel(shop, supplier)} as ${reference}.`;
  return { order, kind: "handed_over", change: { holderKind: "supplier", holderId: reference }, note };
}

export async function requestFor(shop: Shop, order: Order, { reference }: Attempt): Promise<SupplyRequest> {
  const { network, offer, sizeMb, receiver } = order;
  const request = { reference, network, offer, sizeMb, receiver };
  if (network !== afa) return request;
  const opened = await openAfaDetails(shop, order.reference);
  assert(opened.ok, "an open AFA order has its details");
  return { ...request, afa: opened.value.details };
}
