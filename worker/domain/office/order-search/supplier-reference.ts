import { type SQL, sql } from "drizzle-orm";
import { orders } from "#domain/selling/orders";
import { attempts, hasForeignReference } from "#tables/fulfilment/delivery";

/** An attempt's reference, which is its order's and a number, after the prefix that a supplier may need. */
const attemptReference = /^(?:[\da-f]{8}-)?([a-z]\d\w{8}-\d+)$/i;

/** Matches the order whose attempt has this reference. Undefined if the text is not shaped like one. */
export function ofAttempt(typed: string): SQL | undefined {
  const attempt = attemptReference.exec(unspaced(typed))?.[1]?.toUpperCase();
  return attempt
    ? sql`${orders.reference} = (select order_reference from ${attempts} where ${attempts}.reference = ${attempt})`
    : undefined;
}

/** Matches the orders to which a supplier gave this reference of its own. */
export function ofForeignReference(typed: string): SQL {
  const pasted = unspaced(typed);
  return sql`${orders.reference} in (select order_reference from ${attempts} where ${hasForeignReference}
    and supplier_reference in (${pasted}, ${pasted.toUpperCase()}, ${pasted.toLowerCase()}))`;
}

function unspaced(typed: string): string {
  return typed.replace(/[\s\p{Cf}]/gu, "").replace(/^#/, "");
}
