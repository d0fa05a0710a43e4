import { eq, getTableColumns } from "drizzle-orm";
import {
  type SupplierName,
  supplierLabel,
  supplierOf,
  supplierReferenceOf,
} from "#domain/fulfilment/suppliers";
import { read, type Shop } from "#domain/kernel";
import { adminsOnly, handlesOrders, isAdmin, type User } from "#domain/people/accounts";
import { noSuchOrder, orderNamed, orders } from "#domain/selling/orders";
import { ok, type Result } from "#values/result";
import { type Attempt, attemptsWhere } from "../attempts/attempt";
import { describeReport } from "../attempts/describe-report";
import { suppliersFor } from "../routes/routing";
import { attemptReplies, attempts } from "../tables";
import { versionOf } from "./findings";
import { neverReports } from "./moves";
import { type Queue, queueFrom, queueReads } from "./queue";

type Reply = typeof attemptReplies.$inferSelect;

/** Staff get no charge. */
export type AttemptDetails = Pick<
  Attempt,
  "reference" | "number" | "supplier" | "state" | "chargePesewas" | "createdAt"
> & {
  /** What a finding names it by. */
  version: string;
  supplierLabel: string;
  /** What to search for at the supplier. */
  supplierReference: string;
  canLookUp: boolean;
  /** Its supplier never says that it has delivered. */
  neverReports: boolean;
  /** Oldest first. Staff get each outcome without the supplier's words, which may quote a cost or a balance. */
  replies: (Reply & { sentence: string })[];
};

export interface DeliveryDetails {
  /** Newest first. */
  attempts: AttemptDetails[];
  /** What happens to it while nobody holds it. */
  queue: Queue;
  /** The suppliers that it could be sent to. */
  choices: { name: SupplierName; label: string }[];
}

export async function getDeliveryDetails(
  shop: Shop,
  admin: User,
  name: string,
): Promise<Result<DeliveryDetails>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { db } = shop;
  const where = orderNamed(name);
  const rows = await read(db, {
    ...queueReads(shop, where),
    tried: attemptsWhere(db, where),
    replies: db
      .select(getTableColumns(attemptReplies))
      .from(orders)
      .innerJoin(attempts, eq(attempts.orderReference, orders.reference))
      .innerJoin(attemptReplies, eq(attemptReplies.attemptReference, attempts.reference))
      .where(where)
      .orderBy(attemptReplies.number),
  });
  const [order] = rows.bound;
  if (!order) return noSuchOrder;
  return ok({
    attempts: rows.tried.map((attempt) => showAttempt(shop, admin, attempt, rows.replies)),
    queue: queueFrom(shop, rows, order),
    choices: suppliersFor(shop, order.network).map((choice) => ({
      name: choice,
      label: supplierLabel(shop, choice),
    })),
  });
}

function showAttempt(shop: Shop, viewer: User, attempt: Attempt, replies: readonly Reply[]): AttemptDetails {
  const { reference, number, supplier, state, chargePesewas, createdAt } = attempt;
  const label = supplierLabel(shop, supplier);
  return {
    reference,
    number,
    supplier,
    state,
    createdAt,
    chargePesewas: isAdmin(viewer) ? chargePesewas : null,
    version: versionOf(attempt),
    supplierLabel: label,
    supplierReference: supplierReferenceOf(shop, attempt),
    canLookUp: Boolean(supplierOf(shop, supplier)?.lookUp),
    neverReports: neverReports(shop, supplier),
    replies: replies
      .filter(({ attemptReference }) => attemptReference === reference)
      .map((report) => (isAdmin(viewer) || report.source === "admin" ? report : { ...report, reply: "" }))
      .map((report) => ({ ...report, sentence: describeReport(label, report) })),
  };
}
