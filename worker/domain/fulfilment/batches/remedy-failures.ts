import { eq } from "drizzle-orm";
import { auditWrite, insertRows, type Shop, type Write } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { adminsOnly, handlesOrders, isAdmin, type User } from "#domain/people/accounts";
import { nameOrders, type Order, type Step, stepWrites } from "#domain/selling/orders";
import { sumOf } from "#values/money";
import { describeRefundQuote, type RefundQuote } from "#values/refund-quote";
import { invalid, mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { type Batch, type BatchItem, canMarkFailed, readBatch } from "./batch";
import { notifyFirstBuyers, notifyOtherBuyersWrites } from "./notify-buyers";
import { payRefunds, refundJobWrites } from "./refunds";
import { batches, batchFailures } from "./tables";
import { newBatch } from "./take-batch";

export const failureRemedies = ["refund", "redeliver"] as const;

export interface FailedOrdersRequest {
  remedy: (typeof failureRemedies)[number];
  /** The orders that failed. */
  references: readonly string[];
  /** For a refund. The buyer sees it. */
  reason?: string | undefined;
  /** What the person agreed to refund. If the orders now come to anything else, none is refunded. */
  confirmed?: RefundQuote | undefined;
  idempotencyKey?: string | undefined;
}

export interface RemedyResult {
  count: number;
  /** How many of the chosen orders were already refunded or redelivered, or are not in this batch. */
  skipped: number;
  redeliveredIn: string | null;
}

const defaultReason = "The bundle could not be delivered.";

/**
 * Refunds or redelivers the failed orders of a batch. One transaction records the choice for all of them.
 * Refunds are then paid wallet by wallet: here, or by a job if there are many or this request dies.
 */
export async function remedyFailures(
  shop: Shop,
  admin: User,
  name: string,
  { remedy, references, reason: typed, confirmed, idempotencyKey }: FailedOrdersRequest,
): Promise<Result<RemedyResult>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const chosen = new Set(references);
  const given = parseReason(typed);
  if (!given.ok) return given;
  const reason = remedy === "refund" ? given.value || defaultReason : "";
  const content = ["remedy_failures", name, remedy, [...chosen], reason];
  const request = { actorId: admin.id, idempotencyKey, content };
  const remedied = await changeOnce<RemedyResult>(shop, request, async () => {
    const found = await readBatch(shop.db, name);
    if (!found.ok) return found;
    const { batch, items } = found.value;
    const open = chosenOrders(items, chosen);
    if (!open.ok) return open;
    const failed = open.value;
    const refusal = confirmed && refuseChanged(admin, failed, confirmed);
    if (refusal) return refusal;
    const { reference: redeliveredIn, writes } =
      remedy === "redeliver"
        ? newBatch(shop, admin, { network: batch.network, redeliveryOf: batch.reference }, failed)
        : { reference: null, writes: owedRefundWrites(shop, admin, batch, failed) };
    const shared = { batchReference: batch.reference, redeliveredIn, reason, actorId: admin.id };
    const failures = failed.map(({ reference }) => ({ ...shared, orderReference: reference }));
    const next = redeliveredIn ? `redelivery in batch ${redeliveredIn}` : "a refund";
    const isEmptied = batch.closedAt === null && failed.length === items.filter(canMarkFailed).length;
    const close = shop.db.update(batches).set({ closedAt: shop.now() }).where(eq(batches.id, batch.id));
    return ok({
      writes: [
        ...writes,
        ...insertRows(batchFailures, failures),
        ...(isEmptied ? [close] : []),
        ...(redeliveredIn ? notifyOtherBuyersWrites(shop, redeliveredIn, failed) : []),
        auditWrite(shop, admin.id, `marked ${nameOrders(failed)} of batch ${batch.reference} for ${next}`),
      ],
      receipt: { count: failed.length, skipped: chosen.size - failed.length, redeliveredIn },
    });
  });
  if (!remedied.ok) return remedied;
  const { redeliveredIn } = remedied.value;
  await (redeliveredIn
    ? notifyFirstBuyers(shop, redeliveredIn)
    : payRefunds(shop, name, { onlyIfFew: true }));
  return remedied;
}

/** Each order gets an event, so that a concurrent completion or redelivery hits its lock and reads again. */
function owedRefundWrites(shop: Shop, admin: User, { reference }: Batch, failed: Order[]): Write[] {
  const note = `Failed in batch ${reference}.`;
  const steps = failed.map((order): Step => ({ order, kind: "handed_over", change: {}, note }));
  return [...stepWrites(shop, admin.id, steps), ...refundJobWrites(shop, reference, failed)];
}

/** What refunding these orders would come to now. It changes nothing. */
export async function quoteRefund(
  shop: Shop,
  admin: User,
  name: string,
  references: readonly string[],
): Promise<Result<RefundQuote>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const found = await readBatch(shop.db, name);
  if (!found.ok) return found;
  return mapOk(chosenOrders(found.value.items, new Set(references)), (orders) => quoteOf(admin, orders));
}

/** Those of the chosen orders that can still be refunded or redelivered. */
function chosenOrders(items: BatchItem[], chosen: Set<string>): Result<Order[]> {
  if (chosen.size === 0) return invalid("references", "Tick at least one order.");
  const open = items.filter((item) => canMarkFailed(item) && chosen.has(item.order.reference));
  if (open.length > 0) return ok(open.map(({ order }) => order));
  return refuse(
    "wrong_status",
    "These orders were already refunded or redelivered, or are not in this batch.",
  );
}

/** Refuses the refund if its count or total differs from what the admin confirmed. */
function refuseChanged(admin: User, orders: Order[], confirmed: RefundQuote): Refusal | undefined {
  const now = quoteOf(admin, orders);
  if (now.count === confirmed.count && now.totalPesewas === confirmed.totalPesewas) return undefined;
  return refuse(
    "amount_differs",
    `Nothing was refunded. You confirmed ${describeRefundQuote(confirmed)}, but it now comes to ${describeRefundQuote(now)}. Check the orders, then refund again.`,
  );
}

function quoteOf(viewer: User, orders: Order[]): RefundQuote {
  // What Paystack has already sent back to a card does not reach the wallet as well.
  const total = sumOf(orders, (order) => order.pricePesewas - order.reversedPesewas);
  return { count: orders.length, totalPesewas: isAdmin(viewer) ? total : null };
}
