import { findUser, type User } from "#domain/people/accounts";
import { parseSignedCedis } from "#values/money";
import { invalid, mapOk, type Result } from "#values/result";
import type { FormValues } from "../../forms/failure";
import type { AdminVisit } from "../../http/route.server";

export type AdjustmentDraft = Pick<User, "id" | "username" | "phone" | "balancePesewas"> & {
  changePesewas: number;
};

/** Parses the credit and debit form. A minus sign debits, whichever direction is chosen. */
export async function draftAdjustment(
  { shop, admin }: AdminVisit,
  typed: FormValues,
): Promise<Result<AdjustmentDraft>> {
  const amount = parseSignedCedis(typed.amount ?? "");
  if (!amount.ok) return amount;
  if (amount.value === 0) return invalid("amount", "The amount cannot be zero.");
  const changePesewas = typed.direction === "debit" ? -Math.abs(amount.value) : amount.value;
  return mapOk(await findUser(shop, admin, typed.user ?? ""), ({ id, username, phone, balancePesewas }) => ({
    id,
    username,
    phone,
    balancePesewas,
    changePesewas,
  }));
}
