import { among, auditWrite } from "#domain/kernel";
import { type Change, defineCommand } from "#domain/money/wallet";
import { formatCedis, sumOf } from "#values/money";
import { ok, type Refusal, type Result } from "#values/result";
import { plural } from "#values/text";
import { declineWrites } from "./decision-writes";
import { topUps } from "./tables";
import { alreadyDecided, type TopUp, topUpNews, topUpsWhere } from "./top-up";

export type Skipped = { reference: string; refusal: Refusal };

type Input = { references: string[]; reason: string };
type Receipt = { declined: string[]; skipped: Skipped[] };

/** Declines those of one user's top-ups that are still pending, in a fixed number of statements. */
export const declineManyCommand = defineCommand({
  kind: "decline_top_ups",
  reads: (db, { references }: Input) => ({ topUps: topUpsWhere(db, among(topUps.reference, references)) }),
  decide(shop, { owner: { id: userId }, actorId, input: { reason } }, facts): Result<Change<Receipt>> {
    const { pending, decided: skipped } = partitionPending(facts.topUps);
    const references = pending.map(({ reference }) => reference);
    const total = formatCedis(sumOf(pending, ({ amountPesewas }) => amountPesewas));
    const action = `declined ${plural(pending.length, "top-up")} of ${total} (${references.join(", ")})${reason && `: ${reason}`}`;
    const writes =
      pending.length > 0
        ? [
            ...declineWrites(shop, actorId, { userId, references, reason }),
            auditWrite(shop, actorId, action, userId),
          ]
        : [];
    return ok({ transfers: [], writes, receipt: { declined: references, skipped } });
  },
  readBack: (db, { declined }: Receipt) => ({ topUps: topUpsWhere(db, among(topUps.reference, declined)) }),
  news: (after) => topUpNews.of(after.topUps),
});

/** The top-ups that can still be declined, and why each of the others cannot. */
export function partitionPending(found: readonly TopUp[]): { pending: TopUp[]; decided: Skipped[] } {
  return {
    pending: found.filter(({ status }) => status === "pending"),
    decided: found
      .filter(({ status }) => status !== "pending")
      .map((topUp) => ({ reference: topUp.reference, refusal: alreadyDecided(topUp) })),
  };
}
