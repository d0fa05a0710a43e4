import { and, eq, ne, or } from "drizzle-orm";
import { auditWriteIfChanged, type Shop, withRetries } from "#domain/kernel";
import { formatCedis, parseSignedCedis } from "#values/money";
import { invalid, ok, type Result, refuse } from "#values/result";
import { cleanLine } from "#values/text";
import { getUser } from "./find-users";
import type { Grants } from "./permissions";
import { users } from "./tables";
import { saveUser, type User } from "./user";

export interface TypedGrants {
  mayViewPayments: boolean;
  /** In cedis. Empty or zero for none. */
  dailyApprovalLimit: string | number;
}

const notStaff = refuse("wrong_status", "Only staff can be given these permissions. Change the level first.");

/** Replaces what one of the staff may do beyond orders. Approving top-ups includes looking them up. */
export async function setGrants(
  shop: Shop,
  admin: User,
  userId: string,
  typed: TypedGrants,
): Promise<Result<User>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const field = "dailyApprovalLimit";
  const limit = parseSignedCedis(cleanLine(String(typed.dailyApprovalLimit)) || 0, field);
  if (!limit.ok) return limit;
  if (limit.value < 0) return invalid(field, "The daily total cannot be less than zero.");

  const grants = {
    mayViewPayments: typed.mayViewPayments || limit.value > 0,
    approvalLimitPesewas: limit.value,
  };
  const differs = or(
    ne(users.mayViewPayments, grants.mayViewPayments),
    ne(users.approvalLimitPesewas, grants.approvalLimitPesewas),
  );
  // The update itself checks the level, so that a grant cannot outlive a demotion made at the same moment.
  const update = shop.db
    .update(users)
    .set(grants)
    .where(and(eq(users.id, userId), eq(users.isOrdersOnly, true), differs));
  const record = auditWriteIfChanged(shop, admin.id, `allowed them to ${describeGrants(grants)}`, userId);
  const saved = await withRetries(shop, () => saveUser(shop, userId, [update, record]));
  return saved.isOrdersOnly ? ok(saved) : notStaff;
}

/** Follows "may" or "allowed to". */
export function describeGrants({ mayViewPayments, approvalLimitPesewas }: Grants): string {
  if (approvalLimitPesewas > 0)
    return `look up top-ups and payments, and approve up to ${formatCedis(approvalLimitPesewas)} of top-ups a day`;
  return mayViewPayments ? "look up top-ups and payments" : "handle orders only";
}
