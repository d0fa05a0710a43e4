import { auditWrite, newReference, type Shop } from "#domain/kernel";
import { getUser, type User } from "#domain/people/accounts";
import { formatCedis, parseCedis } from "#values/money";
import { allOk, invalid, mapOk, ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { type Change, defineCommand, runCommand } from "./command";

export interface WriteOff {
  userId: string;
  /** In cedis: all of the debt, or a part. */
  amount: string | number;
  reason: string | undefined;
  idempotencyKey?: string | undefined;
}

/** Gives a debt up as the shop's loss, and returns the user with what they still owe. */
export async function writeOffDebt(
  shop: Shop,
  admin: User,
  { userId, amount, reason, idempotencyKey }: WriteOff,
): Promise<Result<User>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const parsed = allOk({ amountPesewas: parseCedis(amount), reason: parseReason(reason) });
  if (!parsed.ok) return parsed;
  if (parsed.value.amountPesewas === 0) return invalid("amount", "The amount cannot be zero.");
  if (parsed.value.reason === "") return invalid("reason", "Say why the debt is written off.");
  const request = { userId, actorId: admin.id, input: parsed.value, idempotencyKey };
  return mapOk(await runCommand(shop, writeOffCommand, request), ({ owner }) => owner);
}

export const writeOffCommand = defineCommand({
  kind: "write_off_debt",
  reads: (_db, _input: { amountPesewas: number; reason: string }) => ({}),
  decide(shop, { owner, actorId, input: { amountPesewas, reason } }): Result<Change<{ cause: string }>> {
    if (owner.debtPesewas === 0) return refuse("already_decided", `${owner.username} owes nothing now.`);
    if (amountPesewas > owner.debtPesewas) {
      return invalid("amount", `${owner.username} owes only ${formatCedis(owner.debtPesewas)}.`);
    }
    const cause = newReference(shop.random);
    return ok({
      transfers: [{ kind: "debt_write_off", cause, amountPesewas, memo: reason }],
      writes: [
        auditWrite(shop, actorId, `wrote off ${formatCedis(amountPesewas)} of debt: ${reason}`, owner.id),
      ],
      receipt: { cause },
    });
  },
  readBack: () => ({}),
});
