import { and, count, getTableColumns } from "drizzle-orm";
import {
  type SupplierName,
  supplierLabel,
  supplierOf,
  supplierPort,
  supplierReferenceOf,
} from "#domain/fulfilment/suppliers";
import { keyset, onPage, read, type Shop } from "#domain/kernel";
import { type ExportFile, exportList, type Sheet } from "#domain/kernel/spreadsheets";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import { type Order, orders } from "#domain/selling/orders";
import type { ExportFormat } from "#values/export-formats";
import type { Page, PageRequest } from "#values/page";
import { mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { type Attempt, isInFlight } from "../attempts/attempt";
import { followForMs, queueLookUps } from "../attempts/look-up";
import { mayResend } from "../attempts/resend-rules";
import { refuseLookUp } from "../handling/actions";
import { versionOf } from "../handling/findings";
import { attempts } from "../tables";
import { isUnsettled } from "./unsettled";

/** What will become of an unknown order if no admin acts. */
export type Outlook =
  | "in_flight"
  /** The shop finds it at the supplier, or else sends it again under the same reference. */
  | "automatic"
  /** The shop may yet find it, but "not found" would not make a resend safe. */
  | "look_up_only"
  /** The key that sent it is gone, and the present one cannot see it. */
  | "other_key"
  | "manual";

export interface UnknownOrder extends Pick<Order, "id" | "reference" | "network" | "offer" | "receiver"> {
  /** What a finding names it by. */
  version: string;
  supplierReference: string;
  /** When it was first sent. */
  createdAt: number;
  sends: number;
  lastSentAt: number;
  outlook: Outlook;
}

export interface Unknowns {
  label: string;
  canLookUp: boolean;
  total: number;
  page: Page<UnknownOrder>;
}

const sheet: Sheet<UnknownOrder> = {
  name: "Unknown orders",
  columns: [
    { header: "Supplier reference", kind: "text", width: 26, value: (row) => row.supplierReference },
    { header: "Receiver", kind: "phone", value: (row) => row.receiver },
    { header: "Network", kind: "text", value: (row) => row.network },
    { header: "Bundle", kind: "text", value: (row) => row.offer },
    { header: "Sent", kind: "time", value: (row) => row.createdAt },
  ],
};

/** The orders that this supplier may or may not have bought, newest first. */
export async function listUnknowns(
  shop: Shop,
  admin: User,
  supplier: SupplierName,
  request: PageRequest,
): Promise<Result<Unknowns>> {
  const refusal = refuseVisit(shop, admin, supplier);
  if (refusal) return refusal;
  const page = keyset({ createdAt: attempts.createdAt, id: orders.id }, request);
  if (!page.ok) return page;
  const { db } = shop;
  const where = isUnsettled(shop, supplier);
  const { id, reference, network, offer, receiver } = orders;
  const rows = db
    .select({ attempt: getTableColumns(attempts), order: { id, reference, network, offer, receiver } })
    .from(attempts)
    .crossJoin(orders);
  const { found, counted } = await read(db, {
    found: onPage(rows, and(page.value.where, where), page.value),
    counted: db
      .select({ total: count().as("total") })
      .from(attempts)
      .crossJoin(orders)
      .where(where),
  });
  return ok({
    label: supplierLabel(shop, supplier),
    canLookUp: Boolean(supplierOf(shop, supplier)?.lookUp),
    total: counted[0]?.total ?? 0,
    page: page.value.toPage(
      found.map(({ attempt, order }) => ({
        ...order,
        version: versionOf(attempt),
        supplierReference: supplierReferenceOf(shop, attempt),
        createdAt: attempt.createdAt,
        sends: attempt.sends,
        lastSentAt: attempt.sentAt,
        outlook: outlookOf(shop, attempt, order),
      })),
    ),
  });
}

/** The whole list, as a file to send to the supplier. It holds no amount, so staff may have it. */
export function exportUnknowns(
  shop: Shop,
  admin: User,
  supplier: SupplierName,
  format: ExportFormat,
): Promise<Result<ExportFile>> {
  return exportList(shop, format, sheet, async (request) =>
    mapOk(await listUnknowns(shop, admin, supplier, request), ({ page }) => page),
  );
}

/** Queues a look-up of each of the supplier's unknown orders, and says how many there are. */
export async function lookUpUnknowns(
  shop: Shop,
  admin: User,
  supplier: SupplierName,
): Promise<Result<number>> {
  const refusal = refuseVisit(shop, admin, supplier) ?? refuseLookUp(shop, supplier);
  if (refusal) return refusal;
  const asked = await shop.db
    .select(getTableColumns(attempts))
    .from(attempts)
    .crossJoin(orders)
    .where(isUnsettled(shop, supplier));
  await queueLookUps(shop, asked);
  return ok(asked.length);
}

function refuseVisit(shop: Shop, admin: User, supplier: SupplierName): Refusal | undefined {
  if (!handlesOrders(admin)) return adminsOnly;
  const isKnown = supplierPort.services(shop).some(({ name }) => name === supplier);
  return isKnown ? undefined : refuse("not_found", "There is no such supplier.");
}

function outlookOf(shop: Shop, attempt: Attempt, order: Pick<Order, "network">): Outlook {
  if (isInFlight(attempt, shop.now())) return "in_flight";
  if (attempt.isUnseen) return "other_key";
  const supplier = supplierOf(shop, attempt.supplier);
  if (!supplier?.lookUp || shop.now() - attempt.createdAt > followForMs) return "manual";
  return mayResend(shop, attempt, order) ? "automatic" : "look_up_only";
}
