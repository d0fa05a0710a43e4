import { type News, type Shop, withRetries } from "#domain/kernel";
import { type User, userById } from "#domain/people/accounts";
import { productNews } from "#domain/selling/catalog";
import type { Listener } from "./audience";

/**
 * The special prices of the one user who holds these sockets, if the news needs them: a program is sent each
 * changed product at its user's prices. They are read afresh, since a socket's attachment is too small for them.
 */
export async function specialPricesToTell(
  shop: Shop,
  listeners: Listener[],
  news: News[],
): Promise<User["specialPrices"]> {
  const program = listeners.find(({ area }) => !area);
  if (!program || news.flatMap(productNews.recordsIn).length === 0) return null;
  const [user] = await withRetries(shop, async () => userById(shop.db, program.userId));
  return user?.specialPrices ?? null;
}
