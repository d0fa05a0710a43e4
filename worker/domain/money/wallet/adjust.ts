import { and, desc, eq, or } from "drizzle-orm";
import { auditWrite, defineEvent, eventWrites, newReference, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, isPerson, noSuchUser, type User, users } from "#domain/people/accounts";
import { only } from "#values/assert";
import { formatCedis, parseSignedCedis } from "#values/money";
import { allOk, invalid, ok, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { type Change, defineCommand, runCommand } from "./command";
import type { Transfer } from "./ledger";
import { repaymentCause } from "./repay-debt";
import { transfers } from "./tables";

export interface Adjustment {
  userId: string;
  /** In cedis. A negative amount debits. */
  amount: string | number;
  reason?: string | undefined;
  /** Records the part of a debit that the wallet cannot cover as a debt. Without it, such a debit is refused. */
  allowDebt?: boolean | undefined;
  idempotencyKey?: string | undefined;
}

/** An admin's credit or debit. Returns the user, and the balance just after the adjustment. */
export async function adjustWallet(
  shop: Shop,
  admin: User,
  { userId, amount, reason, allowDebt, idempotencyKey }: Adjustment,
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
    input: { ...parsed.value, ...(allowDebt && { allowDebt }) },
    idempotencyKey,
  });
  if (!done.ok) return done;
  return ok({ user: done.value.owner, ...only(done.value.transfer, "the adjustment") });
}

type Input = { changePesewas: number; reason: string; allowDebt?: boolean };
type Receipt = { kind: "credit" | "debit"; cause: string };

export type WalletAdjustment = Transfer & Receipt & { userId: string };
/** An admin put money into a wallet, or took some out. */
export const walletAdjusted = defineEvent<WalletAdjustment>();

export const adjustCommand = defineCommand({
  kind: "adjust",
  reads: (_db, _input: Input) => ({}),
  decide(shop, { owner, actorId, input: { changePesewas, reason, allowDebt } }): Result<Change<Receipt>> {
    const owedPesewas = Math.max(-(owner.balancePesewas + changePesewas), 0);
    if (owedPesewas > 0 && !allowDebt) {
      const message = `This wallet holds only ${formatCedis(owner.balancePesewas)}, and cannot be overdrawn.`;
      return refuse("insufficient_balance", message, "amount");
    }
    const receipt: Receipt = {
      kind: changePesewas > 0 ? "credit" : "debit",
      cause: newReference(shop.random),
    };
    const amountPesewas = Math.abs(changePesewas);
    const owed = owedPesewas > 0 ? `, ${formatCedis(owedPesewas)} of it as a debt` : "";
    const action = `${receipt.kind}ed ${formatCedis(amountPesewas)}${owed}${reason && `: ${reason}`}`;
    const moved = { ...receipt, amountPesewas: amountPesewas - owedPesewas, memo: reason };
    const parts: Transfer[] = [
      moved,
      { ...receipt, kind: "debit_debt", amountPesewas: owedPesewas, memo: reason },
    ];
    return ok({
      transfers: parts.filter((part) => part.amountPesewas > 0),
      writes: [
        auditWrite(shop, actorId, action, owner.id),
        ...(moved.amountPesewas > 0 ? eventWrites(shop, walletAdjusted, { ...moved, userId: owner.id }) : []),
      ],
      receipt,
    });
  },
  readBack: (db, { kind, cause }: Receipt) => ({
    transfer: db
      .select({ balancePesewas: transfers.balanceAfterPesewas })
      .from(transfers)
      .where(
        or(
          and(eq(transfers.kind, kind), eq(transfers.cause, cause)),
          and(eq(transfers.kind, "debit_debt"), eq(transfers.cause, cause)),
          and(eq(transfers.kind, "debt_repayment"), eq(transfers.cause, repaymentCause({ kind, cause }))),
        ),
      )
      .orderBy(desc(transfers.id))
      .limit(1),
  }),
});
