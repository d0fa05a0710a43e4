import { and, eq, inArray, sql } from "drizzle-orm";
import { among, commit, read, type Shop, type Write } from "#domain/kernel";
import { defineJob, selectedJobWrites } from "#domain/kernel/outbox";
import {
  botLane,
  type ChatMessage,
  chatMessageJob,
  reachableChatId,
  telegramPort,
} from "#domain/messaging/telegram";
import { users } from "#domain/people/accounts";
import { orders, type PlacedOrder } from "#domain/selling/orders";
import {
  byChannel,
  type Figures,
  type StoreSale,
  salesOnDay,
  storeSalesWhere,
  toStoreSale,
} from "#domain/selling/sales";
import { dayOf, minuteMs } from "#values/dates";
import { mutedDigests, untoldSales } from "./tables";

/** The payload is the agent's id. */
export const storeSalesChatJob = defineJob("chat_store_sales", { ...botLane, isSingle: true });

/** A sale after a quiet spell is told at once. Those that follow wait this long, and share a message. */
export const digestGapMs = minuteMs;
/** More than a store sells in a minute. Any that are left go in the next message. */
const maxSales = 1000;

export interface Digest {
  /** Null if she can no longer be told, or no longer wants to be. */
  chatId: number | null;
  /** Oldest first. It has those that were rejected meanwhile too. */
  sales: StoreSale[];
  /** Her store's day so far, with these in it. */
  today: Figures;
}

/** For a query on `users`: the chat that is to hear of their sales, or null. */
const listeningChatId = sql<number | null>`iif(${users}.status = 'Active'
  and not exists (select 1 from ${mutedDigests} where user_id = ${users}.id), ${reachableChatId}, null)`;

/** Notes each store sale for its agent's next message. It writes nothing for an agent who would not be told. */
export function untoldSaleWrites(shop: Shop, placed: readonly PlacedOrder[]): Write[] {
  if (!telegramPort.of(shop)) return [];
  return placed.flatMap(({ reference, storeId }) => {
    if (!storeId) return [];
    const note = sql`insert into ${untoldSales} (order_id, agent_id)
      select ${orders.id}, ${users.id} from ${orders}, ${users}
      where ${orders.reference} = ${reference} and ${users.id} = ${storeId} and ${listeningChatId} is not null`;
    return [
      note,
      ...selectedJobWrites(shop, storeSalesChatJob, sql`select ${storeId} as subject where changes() > 0`),
    ];
  });
}

/** It checks no permission, so call it only from the job. */
export async function nextDigest({ db, now }: Shop, agentId: string): Promise<Digest> {
  const untold = db
    .select({ id: untoldSales.orderId })
    .from(untoldSales)
    .where(eq(untoldSales.agentId, agentId));
  const found = await read(db, {
    agent: db.select({ chatId: listeningChatId }).from(users).where(eq(users.id, agentId)),
    sales: storeSalesWhere(db, inArray(orders.id, untold), { orderBy: [sql`${orders.id}`], limit: maxSales }),
    today: salesOnDay(db, agentId, dayOf(now())),
  });
  return {
    chatId: found.agent[0]?.chatId ?? null,
    sales: found.sales.map(toStoreSale),
    today: byChannel(found.today).store,
  };
}

/**
 * Marks the digest's sales as told, and queues its message, if it has one, in the same transaction. Two runs
 * that overlap start from the same sale, so only the one that still finds it untold does either.
 */
export async function finishDigest(
  shop: Shop,
  { sales }: Digest,
  message: ChatMessage | null,
): Promise<void> {
  const ids = sales.map(({ id }) => id);
  const isUntold = sql`exists (select 1 from ${untoldSales} where order_id = ${ids[0] ?? null})`;
  const stored = message && chatMessageJob.encode(message);
  await commit(shop.db, [
    ...(stored
      ? selectedJobWrites(
          shop,
          chatMessageJob,
          sql`select ${stored.subject} as subject where ${isUntold}`,
          stored.secret,
        )
      : []),
    shop.db.delete(untoldSales).where(and(among(untoldSales.orderId, ids), isUntold)),
  ]);
}
