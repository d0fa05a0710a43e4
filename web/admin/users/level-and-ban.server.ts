import { z } from "zod";
import type { Shop } from "#domain/kernel/shop";
import { setLevel, setStatus } from "#domain/people/accounts/manage-user";
import type { User } from "#domain/people/accounts/user";
import { ok, type Result } from "#values/result";
import { headed } from "../../http/refusal.server";

export const STANDINGS = ["level", "status"] as const;

/** What `StandingDialog` sends. */
export const standingSchema = z.object({ intent: z.enum(STANDINGS), userId: z.string(), to: z.string() });

/** Changes a level or a status, and words the outcome. */
export async function changeStanding(
  shop: Shop,
  admin: User,
  { intent, userId, to }: z.output<typeof standingSchema>,
): Promise<Result<string>> {
  const isStaff = to === "Staff";
  const changed =
    intent === "level"
      ? await setLevel(shop, admin, userId, isStaff ? "Admin" : to, isStaff)
      : await setStatus(shop, admin, userId, to);
  return changed.ok
    ? ok(`User ${intent} updated successfully`)
    : headed(`Error updating user ${intent}:`, changed);
}
