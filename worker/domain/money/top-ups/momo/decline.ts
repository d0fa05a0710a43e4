import { and, not, type SQL, sql } from "drizzle-orm";
import { among, auditWrite, cleanReference, type Read, read, type Shop } from "#domain/kernel";
import { parseKey } from "#domain/kernel/idempotency";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { adminsOnly, decidesTopUps, isAdmin, type User } from "#domain/people/accounts";
import { groupBy } from "#values/group-by";
import { formatCedis, sumOf } from "#values/money";
import { allOk, invalid, ok, type Result, refuse, type Skipped } from "#values/result";
import { parseReason, plural } from "#values/text";
import { declineWrites } from "../decision-writes";
import { pendingOf } from "../pending";
import { ownTopUp } from "../staff-allowance";
import { topUps } from "../tables";
import { alreadyDecided, noSuchTopUp, type TopUp, topUpNews, topUpsWhere } from "../top-up";
import { momoCodes, momoMessages, momoOutcomes } from "./tables";

/** Each user's wallet is called once, and one request may make only so many calls. */
export const maxDeclinedAtOnce = 500;

/** Either the top-ups that were ticked, or all that one user has pending. */
export type Chosen = { references: string[] } | { userId: string };
export type DeclinePreview = {
  references: string[];
  totalPesewas: number;
  usernames: string[];
  skipped: Skipped[];
};

/** Matches a pending top-up whose code or transaction id is on a message that has not been credited. */
const hasOpenMessage = sql`(+${topUps.status} = 'pending' and exists (select 1 from ${momoMessages} text
  where text.id in (select message_id from ${momoCodes} where code = ${topUps.reference}
    union select id from ${momoMessages} where payment_key = ${topUps.paymentKey})
  and text.kind = 'received' and text.trust != 'ignored'
  and not exists (select 1 from ${momoOutcomes} where message_id = text.id)))`;

const mayBePaid = refuse("wrong_status", "A payment text may be for this one, so decide it by itself.");

/** Which of the chosen top-ups a bulk decline would touch, and why not the others. */
export async function previewDecline(
  shop: Shop,
  admin: User,
  chosen: Chosen,
): Promise<Result<DeclinePreview>> {
  const partitioned = await partitionChosen(shop, admin, chosen);
  if (!partitioned.ok) return partitioned;
  const { free, skipped } = partitioned.value;
  const { pending, decided } = partitionPending(free);
  return ok({
    references: pending.map(({ reference }) => reference),
    totalPesewas: sumOf(pending, ({ amountPesewas }) => amountPesewas),
    usernames: [...new Set(pending.map(({ username }) => username))],
    skipped: [...skipped, ...decided],
  });
}

/** Declines those that are pending and that no message may be for. Each user gets one notification. */
export async function declineTopUps(
  shop: Shop,
  admin: User,
  request: { references: string[]; reason?: string | undefined; idempotencyKey?: string | undefined },
): Promise<Result<{ declined: TopUp[]; skipped: Skipped[] }>> {
  const parsed = allOk({
    sorted: await partitionChosen(shop, admin, { references: request.references }),
    reason: parseReason(request.reason),
    key: parseKey(shop, request.idempotencyKey),
  });
  if (!parsed.ok) return parsed;
  const { sorted: partitioned, reason, key } = parsed.value;
  const outcomes = await Promise.all(
    [...groupBy(partitioned.free, ({ userId }) => userId)].map(async ([userId, own]) => {
      const references = own.map(({ reference }) => reference);
      const done = await runCommand(shop, declineManyCommand, {
        userId,
        actorId: admin.id,
        input: { references, reason },
        content: { references: request.references, reason },
        // A key covers one command, so each wallet gets its own, derived so that a repeat gets the same one.
        idempotencyKey: shop.vault.fingerprint(`${userId} ${key}`),
      });
      if (done.ok) return { declined: done.value.topUps, skipped: done.value.receipt.skipped };
      return { declined: [], skipped: references.map((reference) => ({ reference, refusal: done })) };
    }),
  );
  return ok({
    declined: outcomes.flatMap(({ declined }) => declined),
    skipped: [...partitioned.skipped, ...outcomes.flatMap(({ skipped }) => skipped)],
  });
}

/** Separates the chosen top-ups that can be declined from those that are missing, may be paid, or are staff's own. */
async function partitionChosen(
  { db }: Shop,
  admin: User,
  chosen: Chosen,
): Promise<Result<{ free: TopUp[]; skipped: Skipped[] }>> {
  if (!decidesTopUps(admin)) return adminsOnly;
  const named = "userId" in chosen ? [] : [...new Set(chosen.references.map(cleanReference))];
  if ("references" in chosen && named.length === 0)
    return invalid("references", "Select at least one top-up.");
  if (named.length > maxDeclinedAtOnce) {
    return refuse("too_large", `Decline at most ${maxDeclinedAtOnce} top-ups at once.`);
  }
  const chosenWhere = (where?: SQL): Read<TopUp[]> =>
    "userId" in chosen
      ? pendingOf(db, chosen.userId, where, maxDeclinedAtOnce)
      : topUpsWhere(db, and(among(topUps.reference, named), where));
  const { free, kept } = await read(db, {
    free: chosenWhere(not(hasOpenMessage)),
    kept: chosenWhere(hasOpenMessage),
  });
  const stored = new Set([...free, ...kept].map(({ reference }) => reference));
  const missing = named.filter((reference) => !stored.has(reference));
  const isOwn = ({ userId }: TopUp): boolean => userId === admin.id && !isAdmin(admin);
  return ok({
    free: free.filter((topUp) => !isOwn(topUp)),
    skipped: [
      ...free.filter(isOwn).map(({ reference }) => ({ reference, refusal: ownTopUp })),
      ...kept.map(({ reference }) => ({ reference, refusal: mayBePaid })),
      ...missing.map((reference) => ({ reference, refusal: noSuchTopUp })),
    ],
  });
}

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
function partitionPending(found: readonly TopUp[]): { pending: TopUp[]; decided: Skipped[] } {
  return {
    pending: found.filter(({ status }) => status === "pending"),
    decided: found
      .filter(({ status }) => status !== "pending")
      .map((topUp) => ({ reference: topUp.reference, refusal: alreadyDecided(topUp) })),
  };
}
