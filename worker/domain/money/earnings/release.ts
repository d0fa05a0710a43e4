import { and, eq, sql } from "drizzle-orm";
import { among, commit, type Database, type Read, type Shop } from "#domain/kernel";
import { defineJob, done, handle, selectedJobWrites } from "#domain/kernel/outbox";
import { type Change, defineCommand, runCommand, type Transfer } from "#domain/money/wallet";
import { sumOf } from "#values/money";
import { mapOk, ok, type Result } from "#values/result";
import { balanceWrites } from "./balances";
import { isDue } from "./hold";
import { commissions } from "./tables";

/** As many as the largest list has orders, so that a release holds a wallet up no longer than a purchase does. */
const releasedAtOnce = 1000;
/** Keeps a request within its time. Whatever is left waits for the sweep. */
const maxReleasesInRequest = 20;

/** Releases an agent's commissions whose hold has ended. The payload is her id. */
export const releaseCommissionsJob = defineJob("release_commissions", { lane: "shop", isSingle: true });

export async function sweepCommissions(shop: Shop): Promise<void> {
  const agents = sql`select distinct +user_id as subject from ${commissions} where ${isDue(shop.now())}`;
  await commit(shop.db, selectedJobWrites(shop, releaseCommissionsJob, agents));
}

export const releaseCommissions = handle(releaseCommissionsJob, async (shop, userId) => {
  const released = await releaseSome(shop, userId);
  if (!released.ok) return { end: "failed", problem: released.message };
  return released.value.isMore ? { end: "again", afterMs: 0 } : done;
});

/** Run it before a withdrawal, so that the ledger has all that the agent was shown as available. */
export async function releaseDue(shop: Shop, userId: string): Promise<void> {
  if ((await dueOf(shop.db, userId, shop.now(), 1)).length === 0) return;
  for (let round = 0; round < maxReleasesInRequest; round++) {
    const released = await releaseSome(shop, userId);
    if (!released.ok || !released.value.isMore) return;
  }
}

async function releaseSome(shop: Shop, userId: string): Promise<Result<{ isMore: boolean }>> {
  const request = { userId, actorId: null, input: { now: shop.now() } };
  return mapOk(await runCommand(shop, releaseCommissionsCommand, request), ({ receipt }) => receipt);
}

export const releaseCommissionsCommand = defineCommand({
  kind: "release_commissions",
  reads: (db, { now }: { now: number }, ownerId) => ({ due: dueOf(db, ownerId, now, releasedAtOnce) }),
  decide(shop, { owner }, { due }): Result<Change<{ isMore: boolean }>> {
    const pesewas = sumOf(due, ({ amountPesewas }) => amountPesewas);
    const references = due.map(({ cause }) => cause);
    const writes = [
      // Optimistic lock: if a refund has taken one out of its hold since it was read, NOT NULL fails the transaction.
      sql`update ${commissions} set state = iif(state = 'held', 'released', null)
        where ${among(commissions.orderReference, references)}`,
      ...balanceWrites(shop, sql`select ${owner.id} as agent, ${-pesewas} as pending, ${pesewas} as earned`),
    ];
    return ok({
      transfers: due.map((commission) => ({ ...commission, kind: "commission" })),
      writes: due.length > 0 ? writes : [],
      receipt: { isMore: due.length === releasedAtOnce },
    });
  },
  readBack: () => ({}),
});

function dueOf(db: Database, userId: string, now: number, limit: number): Read<Omit<Transfer, "kind">[]> {
  return db
    .select({
      cause: commissions.orderReference,
      amountPesewas: commissions.amountPesewas,
      memo: commissions.memo,
    })
    .from(commissions)
    .where(and(eq(commissions.userId, userId), isDue(now)))
    .orderBy(commissions.deliveredAt)
    .limit(limit);
}
