import { eq } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { defineJob } from "#domain/kernel/outbox";
import { botLane, reachableChatId } from "#domain/messaging/telegram";
import { userColumns, users } from "#domain/people/accounts";
import { getOwnStore, type UnderpricedBundle, underpricedBundles } from "#domain/selling/stores";

/** The payload is the agent's id. */
export const storePricesChatJob = defineJob("chat_store_prices", { ...botLane, isSingle: true });

/** Her prices as they stand now. Undefined if she has no chat, or has mended them since. */
export async function getStorePricesNotification(
  shop: Shop,
  agentId: string,
): Promise<{ chatId: number; bundles: UnderpricedBundle[] } | undefined> {
  const [found] = await shop.db
    .select({ agent: userColumns, chatId: reachableChatId })
    .from(users)
    .where(eq(users.id, agentId));
  if (!found?.chatId) return undefined;
  const own = await getOwnStore(shop, found.agent);
  const bundles = own.ok ? underpricedBundles(own.value.products) : [];
  return bundles.length > 0 ? { chatId: found.chatId, bundles } : undefined;
}
