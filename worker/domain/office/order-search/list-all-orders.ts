import { eq, type SQL, sql } from "drizzle-orm";
import { cleanReference, type Search, type Shop } from "#domain/kernel";
import { joinUser, ofNamedUser, startsWith, type User } from "#domain/people/accounts";
import {
  type OrderQuery,
  orderNamed,
  orders,
  pageOfAllOrders,
  type ShownOrder,
} from "#domain/selling/orders";
import { batchOrders } from "#tables/fulfilment/batches";
import { attempts } from "#tables/fulfilment/delivery";
import type { Page } from "#values/page";
import { parsePhone } from "#values/phone";
import type { Result } from "#values/result";

export function listAllOrders(shop: Shop, admin: User, query: OrderQuery): Promise<Result<Page<ShownOrder>>> {
  return pageOfAllOrders(shop, admin, query, searchFor);
}

/** A batch's code or an order's reference. A reference's prefix can look the same, and is found too. */
const wholeCode = /^[a-z]\d[a-z\d]{6,8}$/i;
/** An attempt's reference, which is its order's and a number, after the prefix that a supplier may need. */
const supplierReference = /^(?:[\da-f]{8}-)?([a-z]\d\w{8}-\d+)$/i;

/** Builds a search with the indexed lookups that find an order of any age. */
function searchFor(search: string, text: SQL): Search {
  const phone = parsePhone(search);
  const code = cleanReference(search);
  const isCode = wholeCode.test(search.trim());
  const attempt = supplierReference.exec(search.replace(/[\s\p{Cf}]/gu, ""))?.[1]?.toUpperCase();
  const keys = [
    attempt
      ? sql`${orders.reference} = (select order_reference from ${attempts} where ${attempts}.reference = ${attempt})`
      : isCode
        ? sql`${startsWith(orders.reference, code)}`
        : orderNamed(search),
    phone.ok
      ? eq(orders.receiver, phone.value)
      : sql`${orders.reference} in (select order_reference from ${batchOrders} where batch_reference = ${code})`,
    ofNamedUser(orders.userId, search),
  ];
  const isWhole = phone.ok || attempt !== undefined || isCode;
  return { keys, text: isWhole ? undefined : text, join: joinUser(orders.userId) };
}
