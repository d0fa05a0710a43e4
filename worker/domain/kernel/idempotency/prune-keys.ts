import { dayMs } from "#values/dates";
import { deleteOldest } from "../database/prune";
import { commit } from "../database/transaction";
import type { Shop } from "../shop";
import { commandKeys } from "./tables";

/** Three times as far back as D1 can restore, and far longer than any retry, open form or webhook lasts. */
export const keysKeptDays = 90;

export async function pruneKeys({ db, now }: Shop): Promise<void> {
  await commit(db, [deleteOldest(commandKeys, now() - keysKeptDays * dayMs)]);
}
