import { newReference, type Shop } from "#domain/kernel";
import { type Change, defineCommand, runCommand, type Transfer } from "#domain/money/wallet";
import { notWithKey, type User } from "#domain/people/accounts";
import { parseCedis } from "#values/money";
import { mapOk, ok, type Result } from "#values/result";
import { earningsWrites } from "./balances";
import { type Earnings, earningsReads, toEarnings } from "./earnings";
import { moveReads, refuseMove } from "./move-rules";
import { releaseDue } from "./release";

export interface MoveRequest {
  /** In cedis. */
  amount: string | number;
  idempotencyKey?: string | undefined;
}

type Receipt = { userId: string; amountPesewas: number };

/** Moves available earnings into the agent's own wallet. They can never be moved back, or paid out. */
export async function moveToWallet(
  shop: Shop,
  agent: User,
  { amount, idempotencyKey }: MoveRequest,
): Promise<Result<{ movedPesewas: number; earnings: Earnings }>> {
  if (agent.viaKey) return notWithKey;
  const amountPesewas = parseCedis(amount);
  if (!amountPesewas.ok) return amountPesewas;
  await releaseDue(shop, agent.id);
  const moved = await runCommand(shop, moveToWalletCommand, {
    userId: agent.id,
    actorId: agent.id,
    input: { amountPesewas: amountPesewas.value },
    idempotencyKey,
  });
  return mapOk(moved, (after) => ({
    movedPesewas: after.receipt.amountPesewas,
    earnings: toEarnings(after),
  }));
}

export const moveToWalletCommand = defineCommand({
  kind: "move_earnings",
  reads: (db, _input: { amountPesewas: number }, ownerId) => moveReads(db, ownerId),
  decide(shop, { owner, input: { amountPesewas } }, facts): Result<Change<Receipt>> {
    const refusal = refuseMove(owner, facts, amountPesewas);
    if (refusal) return refusal;
    const transfers: Transfer[] = [
      { kind: "earnings_move", cause: newReference(shop.random), amountPesewas, memo: "" },
    ];
    return ok({
      transfers,
      writes: earningsWrites(shop, owner.id, transfers),
      receipt: { userId: owner.id, amountPesewas },
    });
  },
  readBack: (db, { userId }: Receipt) => earningsReads(db, userId),
});
