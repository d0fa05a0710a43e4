import { and, eq, or, sql } from "drizzle-orm";
import { commit, type Write } from "#domain/kernel/database/transaction";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents/incident";
import { incidents } from "#domain/kernel/incidents/tables";
import type { Shop } from "#domain/kernel/shop";
import { momoReversalOutcomes } from "../tables";
import { readReversalFiles } from "./file";
import { isOpenReversal, reversal, reversalWindowMs } from "./reversal";
import { describeLikeliest, describeReversal } from "./words";

/** Each stage has a cause of its own, so that the second reaches a chat as a new message and ends the first. */
const reversalCauses = ["momo_withheld", "momo_reversed"] as const;

const prefix = "Reversal ";
/** The next sweep takes the rest. */
const maxAtOnce = 10;

/** Alerts the admins to each open reversal that has no alert, and rewords the alert of the one named. */
export async function alertReversals(shop: Shop, changedId = 0): Promise<void> {
  const { db } = shop;
  const hasNoAlert = sql`not exists (select 1 from ${incidents}
    where subject = ${prefix} || reversal.id and cause = 'momo_' || reversal.stage)`;
  const isRecent = sql`reversal.sent_at > ${shop.now() - 2 * reversalWindowMs}`;
  const isDue = and(isOpenReversal, or(eq(reversal.id, changedId), and(isRecent, hasNoAlert)));
  const files = await readReversalFiles(db, isDue, maxAtOnce);
  const writes = files.flatMap((file) => {
    const subject = `${prefix}${file.id}`;
    const detail = `${describeReversal(file)} ${describeLikeliest(file)}`;
    // An admin may have settled it, or the next text have come, since it was read.
    const isOvertaken = sql`(exists (select 1 from ${momoReversalOutcomes} where reversal_id = ${file.id})
      or cause != (select 'momo_' || stage from momo_reversals where id = ${file.id}))`;
    return [
      ...(file.stage === "reversed" ? closeIncidentWrites(shop, ["momo_withheld"], [subject]) : []),
      ...incidentWrites(shop, [{ kind: `momo_${file.stage}`, subject, detail }]),
      db.delete(incidents).where(and(eq(incidents.subject, subject), isOvertaken)),
    ];
  });
  await commit(db, writes);
}

export function endAlertWrites(shop: Shop, actorId: string | null, reversalId: number): Write[] {
  return closeIncidentWrites(shop, reversalCauses, [`${prefix}${reversalId}`], actorId);
}

/** The reversal that an alert is about, if it is about one. */
export function reversalIdOf({ cause, subject }: { cause: string; subject: string }): number | undefined {
  return reversalCauses.some((one) => one === cause) ? Number(subject.slice(prefix.length)) : undefined;
}
