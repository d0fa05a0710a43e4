// What stops a move to the wallet. Payouts have stricter rules of their own.
import type { Database, Read, RowsOf } from "#domain/kernel";
import { restoreStop, stoppedAfterRestore } from "#domain/money/wallet";
import { banned, type User } from "#domain/people/accounts";
import { formatCedis } from "#values/money";
import { type Refusal, refuse } from "#values/result";
import { type EarningsReads, earningsReads, toEarnings } from "./earnings";

const earningsFrozen: Refusal = refuse(
  "earnings_frozen",
  "Your earnings are frozen while your store is suspended. Nothing is lost. Please contact support.",
);

type MoveReads = EarningsReads & { restoreStop: Read<{ value: object }[]> };

export function moveReads(db: Database, userId: string): MoveReads {
  return { ...earningsReads(db, userId), restoreStop: restoreStop.query(db) };
}

/** Returns a refusal if this amount may not be moved now. */
export function refuseMove(
  agent: User,
  facts: RowsOf<MoveReads>,
  amountPesewas: number,
): Refusal | undefined {
  const stoppage = agent.status === "Banned" ? banned : refuseAnyMove(facts);
  if (stoppage) return stoppage;
  const { availablePesewas, debtPesewas } = toEarnings(facts);
  if (amountPesewas <= availablePesewas) return undefined;
  const message =
    debtPesewas > 0
      ? `Nothing is available until your next earnings have repaid the ${formatCedis(debtPesewas)} that you owe.`
      : `You have ${formatCedis(availablePesewas)} available, which is less than ${formatCedis(amountPesewas)}.`;
  return refuse("insufficient_balance", message, "amount");
}

/** Returns a refusal if nothing may be moved now, whatever is available. */
export function refuseAnyMove(facts: RowsOf<MoveReads>): Refusal | undefined {
  if (restoreStop.from(facts.restoreStop).isStopped) return stoppedAfterRestore;
  return toEarnings(facts).isFrozen ? earningsFrozen : undefined;
}
