import { commit, deleteOldest, type Shop } from "#domain/kernel";
import { dayMs } from "#values/dates";
import { attemptReplies } from "./tables";

/** Six times as long as an attempt is followed, which leaves time for any dispute with its supplier. */
export const repliesKeptMs = 180 * dayMs;

/** The attempt itself stays, with its supplier, reference and outcome. */
export async function pruneReplies({ db, now }: Shop): Promise<void> {
  await commit(db, [deleteOldest(attemptReplies, now() - repliesKeptMs)]);
}
