import { and, inArray, type SQL, sql } from "drizzle-orm";
import { reachableChatId } from "#domain/messaging/telegram";
import { isPerson, users } from "#domain/people/accounts";
import { type Audience, audiences, type Channel } from "#values/announcements";

export const isActive: SQL = sql`${users.status} = 'Active'`;

/** Where a channel reaches the user, or null. */
export const addresses: Record<Channel, SQL<string | null>> = {
  chat: sql`cast(${reachableChatId} as text)`,
  sms: sql`${users}.phone`,
};

/** A condition on `users`. */
export function isInAudience(audience: Audience): SQL | undefined {
  return and(isPerson, isActive, inArray(users.level, audiences[audience].levels));
}
