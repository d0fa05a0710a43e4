import { z } from "zod";
import type { Shop } from "#domain/kernel";
import { setLevel, setStatus, type User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { headed } from "../../http/refusal.server";

export const USER_CHANGES = ["level", "status"] as const;

/** What `UserChangeDialog` sends. */
export const userChangeSchema = z.object({
  intent: z.enum(USER_CHANGES),
  userId: z.string(),
  to: z.string(),
});

/** Changes a user's level or status, and returns the message to show. */
export async function changeLevelOrStatus(
  shop: Shop,
  admin: User,
  { intent, userId, to }: z.output<typeof userChangeSchema>,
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
