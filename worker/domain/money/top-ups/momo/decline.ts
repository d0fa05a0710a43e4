import { and, not, type SQL, sql } from "drizzle-orm";
import { among, cleanReference, parseKey, type Read, read, type Shop } from "#domain/kernel";
import { runCommand } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { groupBy } from "#values/group-by";
import { sumOf } from "#values/money";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { declineManyCommand, partitionPending, type Skipped } from "../decline-many";
import { pendingOf } from "../pending";
import { topUps } from "../tables";
import { noSuchTopUp, type TopUp, topUpsWhere } from "../top-up";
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

/** Separates the chosen top-ups that can be declined from those that do not exist or may have been paid. */
async function partitionChosen(
  { db }: Shop,
  admin: User,
  chosen: Chosen,
): Promise<Result<{ free: TopUp[]; skipped: Skipped[] }>> {
  if (!isAdmin(admin)) return adminsOnly;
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
  return ok({
    free,
    skipped: [
      ...kept.map(({ reference }) => ({ reference, refusal: mayBePaid })),
      ...missing.map((reference) => ({ reference, refusal: noSuchTopUp })),
    ],
  });
}
