import { deleteOldest } from "#domain/kernel/database/prune";
import { commit } from "#domain/kernel/database/transaction";
import type { Shop } from "#domain/kernel/shop";
import { dayMs } from "#values/dates";
import { commandKeys } from "./tables";

/** Three times D1's longest restore, and far past any retry, form or webhook. */
export const keysKeptDays = 90;

export async function pruneKeys({ db, now }: Shop): Promise<void> {
  await commit(db, [deleteOldest(commandKeys, now() - keysKeptDays * dayMs)]);
}
