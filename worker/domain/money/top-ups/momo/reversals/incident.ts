import { and, eq, not, or, sql } from "drizzle-orm";
import { commit, type Shop, type Write } from "#domain/kernel";
import {
  closeIncidentWrites,
  hasIncident,
  incidentWrites,
  withdrawIncidentsWrite,
} from "#domain/kernel/incidents";
import { describeLikeliest, describeReversal } from "#values/reversals";
import { momoReversalOutcomes } from "../tables";
import { readReversalDetails } from "./details";
import { isOpenReversal, reversal, reversalWindowMs } from "./reversal";

/** Each stage is a kind of incident of its own, so that the second reaches a chat as a new message and ends the first. */
const reversalKinds = ["momo_withheld", "momo_reversed"] as const;

const prefix = "Reversal ";
/** The next sweep takes the rest. */
const maxAtOnce = 10;

/** Opens an incident for each open reversal that has none, and rewords that of the one named. */
export async function openReversalIncidents(shop: Shop, changedId = 0): Promise<void> {
  const { db } = shop;
  const isReported = hasIncident(sql`'momo_' || reversal.stage`, sql`${prefix} || reversal.id`);
  const isRecent = sql`reversal.sent_at > ${shop.now() - 2 * reversalWindowMs}`;
  const isDue = and(isOpenReversal, or(eq(reversal.id, changedId), and(isRecent, not(isReported))));
  const due = await readReversalDetails(db, isDue, maxAtOnce);
  const writes = due.flatMap((details) => {
    const [kind, subject] = [`momo_${details.stage}` as const, `${prefix}${details.id}`];
    const detail = `${describeReversal(details)} ${describeLikeliest(details)}`;
    // An admin may have settled it, or the next message may have come, since it was read.
    const isOvertaken = sql`(exists (select 1 from ${momoReversalOutcomes} where reversal_id = ${details.id})
      or ${details.stage} != (select stage from momo_reversals where id = ${details.id}))`;
    return [
      ...(details.stage === "reversed" ? closeIncidentWrites(shop, ["momo_withheld"], [subject]) : []),
      ...incidentWrites(shop, [{ kind, subject, detail }]),
      withdrawIncidentsWrite(db, { kinds: [kind], subject }, isOvertaken),
    ];
  });
  await commit(db, writes);
}

export function closeReversalIncidentWrites(shop: Shop, actorId: string | null, reversalId: number): Write[] {
  return closeIncidentWrites(shop, reversalKinds, [`${prefix}${reversalId}`], actorId);
}

/** The reversal that an incident is about, if it is about one. */
export function reversalIdOf(kind: string, subject: string): number | undefined {
  return reversalKinds.some((one) => one === kind) ? Number(subject.slice(prefix.length)) : undefined;
}
