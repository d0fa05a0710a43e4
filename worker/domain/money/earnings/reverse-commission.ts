import { and, eq } from "drizzle-orm";
import { type Database, defineEvent, eventWrites, type Read } from "#domain/kernel";
import { defineJob, done, handle } from "#domain/kernel/outbox";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { ok, type Result } from "#values/result";
import { commissions } from "./tables";

/** A commission that was already available has been taken back. The payload is the agent's id. */
export const commissionReversed = defineEvent<string>();

/** Puts a take-back in the ledger. The payload is the order's reference. */
export const reverseCommissionJob = defineJob("reverse_commission", { lane: "shop" });

export const reverseCommission = handle(reverseCommissionJob, async (shop, reference) => {
  const [owed] = await owedBack(shop.db, reference);
  if (!owed) return done;
  const request = { userId: owed.userId, actorId: null, input: { reference } };
  const reversed = await runCommand(shop, reverseCommissionCommand, request);
  return reversed.ok ? done : { end: "failed", problem: reversed.message };
});

/** The agent's balances have counted it since the refund. The ledger's unique cause fails a second reversal. */
export const reverseCommissionCommand = defineCommand({
  kind: "reverse_commission",
  reads: (db, { reference }: { reference: string }) => ({ owed: owedBack(db, reference) }),
  decide(shop, { input: { reference } }, { owed }): Result<Change<object>> {
    return ok({
      transfers: owed.map(({ amountPesewas, memo }) => ({
        kind: "commission_reversal",
        cause: reference,
        amountPesewas,
        memo,
      })),
      writes: owed.flatMap(({ id, userId }) => [
        shop.db.update(commissions).set({ state: "reversed" }).where(eq(commissions.id, id)),
        ...eventWrites(shop, commissionReversed, userId),
      ]),
      receipt: {},
    });
  },
  readBack: () => ({}),
});

function owedBack(db: Database, reference: string): Read<(typeof commissions.$inferSelect)[]> {
  return db
    .select()
    .from(commissions)
    .where(and(eq(commissions.orderReference, reference), eq(commissions.state, "reversing")));
}
