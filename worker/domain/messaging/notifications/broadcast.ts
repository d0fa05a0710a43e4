import { and, eq } from "drizzle-orm";
import { defineNews, type Shop, type Write } from "#domain/kernel";
import type { Level } from "#values/levels";
import { notifications } from "./tables";

/** The records are the levels whose users have gained or lost a broadcast. */
export const broadcastNews = defineNews<Level>("broadcasts");

export function broadcastWrite(
  { db }: Shop,
  broadcast: { cause: string; levels: readonly Level[]; detail: string; createdAt: number },
): Write {
  return db.insert(notifications).values({ ...broadcast, kind: "announcement" });
}

export function withdrawBroadcastWrite({ db }: Shop, cause: string): Write {
  return db
    .delete(notifications)
    .where(and(eq(notifications.kind, "announcement"), eq(notifications.cause, cause)));
}
