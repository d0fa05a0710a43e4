import { eq, isNotNull, or, type SQL, sql } from "drizzle-orm";
import { isByHand } from "#domain/fulfilment/delivery";
import { supplierPort } from "#domain/fulfilment/suppliers";
import { cleanReference, type Search, type Shop } from "#domain/kernel";
import {
  adminsOnly,
  handlesOrders,
  joinUser,
  ofNamedUser,
  startsWith,
  type User,
} from "#domain/people/accounts";
import {
  type OrderQuery,
  orderNamed,
  orders,
  pageOfAllOrders,
  type ShownOrder,
  type SupplierFilter,
} from "#domain/selling/orders";
import { batchOrders } from "#tables/fulfilment/batches";
import type { Page } from "#values/page";
import { parsePhone } from "#values/phone";
import { invalid, type Result } from "#values/result";
import { ofAttempt, ofForeignReference } from "./supplier-reference";

/** The choice of the orders that no supplier has or delivered. */
const byHand = "hand";

interface AllOrdersQuery extends OrderQuery {
  /** One of `supplierChoices`. */
  supplier?: string | undefined;
}

export async function listAllOrders(
  shop: Shop,
  admin: User,
  query: AllOrdersQuery,
): Promise<Result<Page<ShownOrder>>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const { supplier } = query;
  const choices = Object.keys(supplierChoices(shop));
  if (supplier && !choices.includes(supplier))
    return invalid("supplier", `The supplier must be one of ${choices.join(", ")}.`);
  return pageOfAllOrders(shop, admin, query, searchFor, supplier ? filterFor(shop, supplier) : undefined);
}

/** Each choice's label. A supplier that is no longer connected is among them, since its orders remain. */
export function supplierChoices(shop: Shop): Record<string, string> {
  const suppliers = supplierPort.services(shop).map(({ name, label }) => [name, label]);
  return { ...Object.fromEntries(suppliers), [byHand]: "By hand" };
}

/** An order that is queued for a supplier is neither that supplier's yet, nor left to an admin. */
function filterFor(shop: Shop, choice: string): SupplierFilter {
  if (choice !== byHand) return { name: choice };
  return { name: null, ifOpen: or(isNotNull(orders.holderKind), isByHand(shop)) };
}

/** A batch's code or an order's reference. A reference's prefix can look the same, and is found too. */
const wholeCode = /^[a-z]\d[a-z\d]{6,8}$/i;

/** Builds a search with the indexed lookups that find an order of any age. */
function searchFor(search: string, text: SQL): Search {
  const phone = parsePhone(search);
  const code = cleanReference(search);
  const isCode = wholeCode.test(search.trim());
  const attempt = ofAttempt(search);
  const keys = [
    attempt ?? (isCode ? sql`${startsWith(orders.reference, code)}` : orderNamed(search)),
    phone.ok
      ? eq(orders.receiver, phone.value)
      : sql`${orders.reference} in (select order_reference from ${batchOrders} where batch_reference = ${code})`,
    ofNamedUser(orders.userId, search),
    ofForeignReference(search),
  ];
  // A whole number needs no search of the text, which leaves room for a fifth key.
  if (phone.ok) keys.push(eq(orders.payerPhone, phone.value));
  const isWhole = phone.ok || attempt !== undefined || isCode;
  return { keys, text: isWhole ? undefined : text, join: joinUser(orders.userId) };
}
