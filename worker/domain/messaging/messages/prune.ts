import { lt } from "drizzle-orm";
import { commit, deleteOldest, type Shop } from "#domain/kernel";
import { dayMs, hourMs } from "#values/dates";
import { emailSends, linkRequests, smsItems, smsSends } from "./tables";

/** Far longer than two jobs for one SMS can be apart. A wasted SMS counts against its customer this long. */
const keepSmsMs = 30 * dayMs;

export async function pruneSends({ db, now }: Shop): Promise<void> {
  await commit(db, [
    db.delete(smsSends).where(lt(smsSends.createdAt, now() - keepSmsMs)),
    deleteOldest(smsItems, now() - keepSmsMs),
    deleteOldest(linkRequests, now() - dayMs),
    db.delete(emailSends).where(lt(emailSends.createdAt, now() - hourMs)),
  ]);
}
