import { type SQL, sql } from "drizzle-orm";
import { payments } from "./tables";

/** A value for another feature's query: the reference of the payment that bought an order, or null. */
export function paymentOfOrder(orderReference: SQL): SQL {
  return sql`(select reference from ${payments} where payments.order_reference = ${orderReference})`;
}
