import { z } from "zod";
import { setLevel, setStatus } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { headed } from "../../http/refusal.server";
import type { AdminPost } from "../../http/route.server";

export const USER_CHANGES = ["level", "status"] as const;

/** What `UserChangeDialog` sends. */
export const userChangeSchema = z.object({
  intent: z.enum(USER_CHANGES),
  userId: z.string(),
  to: z.string(),
  reason: z.string().optional(),
});

/** Changes a user's level or status, and returns the message to show. */
export async function changeLevelOrStatus(post: AdminPost<typeof userChangeSchema>): Promise<Result<string>> {
  const { shop, admin } = post;
  const { intent, userId, to, reason } = post.input;
  const isStaff = to === "Staff";
  const changed =
    intent === "level"
      ? await setLevel(shop, admin, userId, isStaff ? "Admin" : to, isStaff)
      : await setStatus(shop, admin, userId, to, reason);
  return changed.ok
    ? ok(`User ${intent} updated successfully`)
    : headed(`Error updating user ${intent}:`, changed);
}
