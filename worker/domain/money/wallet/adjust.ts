import { and, eq } from "drizzle-orm";
import { auditWrite, newReference, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, isPerson, noSuchUser, type User, users } from "#domain/people/accounts";
import { only } from "#values/assert";
import { formatCedis, parseSignedCedis } from "#values/money";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { type Change, defineCommand, runCommand } from "./command";
import { transfers } from "./tables";

export interface Adjustment {
  userId: string;
  /** In cedis. A negative amount debits. */
  amount: string | number;
  reason?: string | undefined;
  idempotencyKey?: string | undefined;
}

/** An admin's credit or debit. Returns the user, and the balance just after the adjustment. */
export async function adjustWallet(
  shop: Shop,
  admin: User,
  { userId, amount, reason, idempotencyKey }: Adjustment,
): Promise<Result<{ user: User; balancePesewas: number }>> {
  if (!isAdmin(admin)) return adminsOnly;
  const parsed = allOk({ changePesewas: parseSignedCedis(amount), reason: parseReason(reason) });
  if (!parsed.ok) return parsed;
  if (parsed.value.changePesewas === 0) return invalid("amount", "The amount cannot be zero.");
  // Check first, because calling the wallet of a mistyped id would create a Durable Object for it.
  if ((await shop.db.$count(users, and(eq(users.id, userId), isPerson))) === 0) return noSuchUser;

  const done = await runCommand(shop, adjustCommand, {
    userId,
    actorId: admin.id,
    input: parsed.value,
    idempotencyKey,
  });
  if (!done.ok) return done;
  return ok({ user: done.value.owner, ...only(done.value.transfer, "the adjustment") });
}

type Receipt = { kind: "credit" | "debit"; cause: string };

export const adjustCommand = defineCommand({
  kind: "adjust",
  reads: (_db, _input: { changePesewas: number; reason: string }) => ({}),
  decide(shop, { owner, actorId, input: { changePesewas, reason } }): Result<Change<Receipt>> {
    if (owner.balancePesewas + changePesewas < 0) {
      const message = `This wallet holds only ${formatCedis(owner.balancePesewas)}, and cannot be overdrawn.`;
      return refuse("insufficient_balance", message, "amount");
    }
    const receipt: Receipt = {
      kind: changePesewas > 0 ? "credit" : "debit",
      cause: newReference(shop.random),
    };
    const amountPesewas = Math.abs(changePesewas);
    const action = `${receipt.kind}ed ${formatCedis(amountPesewas)}${reason && `: ${reason}`}`;
    return ok({
      transfers: [{ ...receipt, amountPesewas, memo: reason }],
      writes: [auditWrite(shop, actorId, action, owner.id)],
      receipt,
    });
  },
  readBack: (db, { kind, cause }: Receipt) => ({
    transfer: db
      .select({ balancePesewas: transfers.balanceAfterPesewas })
      .from(transfers)
      .where(and(eq(transfers.kind, kind), eq(transfers.cause, cause))),
  }),
});
