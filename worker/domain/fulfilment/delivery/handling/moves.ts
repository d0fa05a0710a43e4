// Changing the status of many orders, with what only delivery knows about them.
import { and, asc, eq, getTableColumns, inArray, not, type SQL, sql } from "drizzle-orm";
import { type SupplierName, supplierLabel, supplierOf, supplierPort } from "#domain/fulfilment/suppliers";
import { among, type Shop, unindexed } from "#domain/kernel";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import {
  type Move,
  type MovePreview,
  maxOrdersInMove,
  moveOrders,
  orders,
  ordersWhere,
  previewLotMove,
  previewMove,
  type ShownMove,
  showOrders,
} from "#domain/selling/orders";
import { mapOk, ok, type Result } from "#values/result";
import type { OrderStatus } from "#values/statuses";
import { isUnheld, supplierOfOrder } from "../routes/waiting";
import { attempts } from "../tables";
import { type Choice, parseChosen, whereChosen } from "./chosen";
import { recordFindings, versionOf } from "./findings";

export interface DeliveryMovePreview extends MovePreview {
  /**
   * The label of the supplier of each order that has one. To process such an order takes it out of that
   * supplier's queue. To complete it vouches for a supplier that does not report.
   */
  suppliers: string[];
}

/** Whether the shop has no way to learn that this supplier has delivered, so that an admin must say so. */
export function neverReports(shop: Shop, name: SupplierName): boolean {
  const supplier = supplierOf(shop, name);
  return !supplier?.lookUp && !supplier?.readWebhook;
}

/** What `applyMove` would do with these orders as they stand now. */
export async function previewDeliveryMove(
  shop: Shop,
  admin: User,
  choice: Choice,
  status: OrderStatus,
): Promise<Result<DeliveryMovePreview>> {
  const where = whereChosen(choice);
  const [preview, queued, accepted] = await Promise.all([
    "lot" in choice
      ? previewLotMove(shop, admin, choice.lot, status)
      : previewMove(shop, admin, choice.references, status),
    status === "processing" ? listQueued(shop, where) : [],
    status === "completed"
      ? ordersWhere(shop.db, and(where, awaitsCompletion(shop)), {
          orderBy: [asc(orders.id)],
          limit: maxOrdersInMove,
        })
      : [],
  ]);
  return mapOk(preview, (plain) => {
    const all = [...plain.movable, ...showOrders(admin, accepted)];
    const movable = "lot" in choice ? all.slice(0, maxOrdersInMove) : all;
    const references = new Set(movable.map(({ reference }) => reference));
    return {
      movable,
      skipped: plain.skipped.filter(({ reference }) => !references.has(reference)),
      suppliers: [...queued, ...accepted].flatMap(({ reference, supplier }) =>
        supplier && references.has(reference) ? supplierLabel(shop, supplier) : [],
      ),
    };
  });
}

/** As `moveOrders`, but it also completes, without force, the orders that were accepted by a supplier that never reports. */
export async function applyMove(
  shop: Shop,
  admin: User,
  chosen: string[],
  move: Move,
): Promise<Result<ShownMove>> {
  if (move.status !== "completed") return moveOrders(shop, admin, chosen, move);
  if (!handlesOrders(admin)) return adminsOnly;
  const references = parseChosen(chosen);
  if (!references.ok) return references;
  // Delivered ones are included, so that a repeat splits the orders as the first request did and gets its answer.
  const held = await shop.db
    .select(getTableColumns(attempts))
    .from(orders)
    .crossJoin(attempts)
    .where(
      and(
        among(orders.reference, references.value),
        isHeldUnreported(shop),
        inArray(attempts.state, ["accepted", "delivered"]),
      ),
    )
    .orderBy(orders.id);
  const others = references.value.filter(
    (reference) => !held.some((one) => one.orderReference === reference),
  );
  const none = ok<ShownMove>({ moved: [], skipped: [] });
  const plain = others.length > 0 ? await moveOrders(shop, admin, others, move) : none;
  if (!plain.ok || held.length === 0) return plain;
  const versions = held.map((attempt) => versionOf({ ...attempt, state: "accepted" }));
  // A key covers one change, so the second gets its own.
  const key = move.idempotencyKey && shop.vault.fingerprint(`findings ${move.idempotencyKey}`);
  return mapOk(await recordFindings(shop, admin, versions, "delivered", key), ({ moved, skipped }) => ({
    moved: [...plain.value.moved, ...moved],
    skipped: [...plain.value.skipped, ...skipped],
  }));
}

function listQueued(
  shop: Shop,
  where: SQL,
): PromiseLike<{ reference: string; supplier: SupplierName | null }[]> {
  return shop.db
    .select({ reference: orders.reference, supplier: supplierOfOrder(shop).as("bound_for") })
    .from(orders)
    .where(and(where, unindexed(and(isUnheld, eq(orders.status, "pending")))))
    .orderBy(orders.id)
    .limit(maxOrdersInMove);
}

function awaitsCompletion(shop: Shop): SQL {
  const isAccepted = and(isHeldUnreported(shop), eq(attempts.state, "accepted"));
  return sql`+${orders.status} = 'processing' and exists (select 1 from ${attempts} where ${isAccepted})`;
}

/** A condition on `orders` and `attempts`: the attempt holds the order, and its supplier never reports. */
function isHeldUnreported(shop: Shop): SQL | undefined {
  const reporting = supplierPort.services(shop).flatMap(({ name }) => (neverReports(shop, name) ? [] : name));
  return and(eq(attempts.reference, orders.holderId), not(among(attempts.supplier, reporting)));
}
