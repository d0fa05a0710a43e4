import { type SQL, sql } from "drizzle-orm";

/** When a row of `orders` was last handed to a supplier, or null if it never was. */
export const sentAtOfOrder: SQL<number | null> = sql`(
  select attempt.created_at from attempts as attempt where attempt.order_reference = orders.reference
  order by attempt.number desc limit 1)`;
