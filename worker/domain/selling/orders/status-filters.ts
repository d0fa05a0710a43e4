import { and, not, type SQL, sql } from "drizzle-orm";
import type { StatusChoice } from "#values/outcomes";
import { cleanLine } from "#values/text";
import { isCancelled, isTaken } from "./order";
import { orders } from "./tables";

/** `rejected` is the stored status, which cancelled orders have too. On a screen it means `rejectedByShop`. */
export type StatusFilter = StatusChoice | "rejectedByShop" | "delivered";

/** Every cancelled order has this reason stored, and the filter finds them by its index, so it cannot be reworded. */
export const cancelledReason = "Cancelled by the buyer.";

export const isDelivered = sql`(${orders.status} = 'completed' and not ${orders.isRefunded} and not ${orders.isRedelivering})`;
export const isOnTheWay = sql`(${orders.status} in ('pending', 'processing') or ${orders.isRedelivering})`;
const isRejected = sql`${orders.status} = 'rejected'`;

/** The values are literals, because SQLite does not match a bound value to a partial index. */
export const statusFilters: Record<StatusFilter, SQL | undefined> = {
  pending: sql`${orders.status} = 'pending'`,
  processing: sql`${orders.status} = 'processing'`,
  completed: sql`${orders.status} = 'completed'`,
  delivered: isDelivered,
  refunded: sql`(${orders.status} = 'completed' and ${orders.isRefunded} = 1)`,
  rejected: isRejected,
  rejectedByShop: and(isRejected, not(isCancelled)),
  cancelled: and(isRejected, sql`${orders.reason} = ${cancelledReason}`, isCancelled),
};

interface Phrase {
  words: RegExp;
  /** The filter that means the same, if there is one. With it a search reaches orders of any age. */
  filter?: StatusFilter;
  condition?: SQL | undefined;
}

/** Every way in which a screen words an order's status. Of two that share a word, the longer comes first. */
const phrases: Phrase[] = [
  { words: / (?:not |un)delivered /, condition: and(not(isDelivered), not(isOnTheWay)) },
  { words: / on the way /, condition: isOnTheWay },
  { words: / delivered /, filter: "delivered" },
  { words: / cancell?ed /, filter: "cancelled" },
  { words: / rejected /, filter: "rejectedByShop" },
  { words: / pending /, filter: "pending" },
  { words: / sending /, condition: and(statusFilters.pending, isTaken) },
  { words: / processing /, filter: "processing" },
  { words: / completed /, filter: "completed" },
];

/** Extracts a status, such as "not delivered", from a search, and returns it with the remaining words. */
export function extractStatus(search: string): Omit<Phrase, "words"> & { rest: string } {
  const text = ` ${cleanLine(search).toLowerCase()} `;
  const phrase = phrases.find(({ words }) => words.test(text));
  if (!phrase) return { rest: search };
  const { words, filter } = phrase;
  return { condition: filter && statusFilters[filter], ...phrase, rest: text.replace(words, " ") };
}
