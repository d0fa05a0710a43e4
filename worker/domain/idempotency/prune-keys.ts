import { dayMs } from "#values/dates";
import { commit } from "../core/batch";
import { deleteOldest } from "../core/prune";
import type { Shop } from "../core/shop";
import { commandKeys } from "./tables";

/** Three times D1's longest restore, and far past any retry, form or webhook. */
export const keysKeptDays = 90;

export async function pruneKeys({ db, now }: Shop): Promise<void> {
  await commit(db, [deleteOldest(commandKeys, now() - keysKeptDays * dayMs)]);
}
