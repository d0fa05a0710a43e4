import { z } from "zod";
import { adjustWallet } from "#domain/money/wallet";
import { findUser, type User } from "#domain/people/accounts";
import { formatCedis, parseSignedCedis } from "#values/money";
import { invalid, mapOk, ok, type Result } from "#values/result";
import type { FormValues } from "../../forms/failure";
import type { AdminPost, AdminVisit } from "../../http/route.server";
import { displayName } from "./user-name";

export type AdjustmentDraft = Pick<User, "id" | "phone" | "balancePesewas" | "debtPesewas"> & {
  name: string;
  changePesewas: number;
};

/** Parses the credit and debit form that names its user. */
export async function draftAdjustment(
  { shop, admin }: AdminVisit,
  typed: FormValues,
): Promise<Result<AdjustmentDraft>> {
  const change = parseChange(typed);
  if (!change.ok) return change;
  return mapOk(await findUser(shop, admin, typed.user ?? ""), (user) => toDraft(user, change.value));
}

/** The same on a user's own page. */
export function draftAdjustmentFor(user: User, typed: FormValues): Result<AdjustmentDraft> {
  return mapOk(parseChange(typed), (changePesewas) => toDraft(user, changePesewas));
}

/** A minus sign debits, whichever direction is chosen. */
function parseChange(typed: FormValues): Result<number> {
  const amount = parseSignedCedis(typed.amount ?? "");
  if (!amount.ok) return amount;
  if (amount.value === 0) return invalid("amount", "The amount cannot be zero.");
  return ok(typed.direction === "debit" ? -Math.abs(amount.value) : amount.value);
}

function toDraft(user: User, changePesewas: number): AdjustmentDraft {
  const { id, phone, balancePesewas, debtPesewas } = user;
  return { id, name: displayName(user), phone, balancePesewas, debtPesewas, changePesewas };
}

/** What `AdjustmentDialog` sends. */
export const adjustmentSchema = z.object({
  intent: z.literal("adjust"),
  userId: z.string(),
  amount: z.string(),
  reason: z.string().optional(),
  allowDebt: z.string().optional().transform(Boolean),
  idempotencyKey: z.string(),
});

/** Credits or debits the wallet, and returns the message to show. */
export async function runAdjustment({
  shop,
  admin,
  input,
}: AdminPost<typeof adjustmentSchema>): Promise<Result<string>> {
  return mapOk(await adjustWallet(shop, admin, input), ({ user, balancePesewas }) => {
    const owed = user.debtPesewas > 0 ? ` They owe ${formatCedis(user.debtPesewas)}.` : "";
    return `Wallet updated. The new balance of ${displayName(user)} is ${formatCedis(balancePesewas)}.${owed}`;
  });
}
