import { z } from "zod";
import { describeGrants, setGrants } from "#domain/people/accounts";
import { mapOk, type Result } from "#values/result";
import type { AdminPost } from "../../http/route.server";

/** What `StaffGrants` sends. */
export const grantsSchema = z.object({
  intent: z.literal("grants"),
  mayViewPayments: z.string().optional(),
  dailyApprovalLimit: z.string(),
});

/** Saves the grants of the user whose page this is, and returns the message to show. */
export async function saveGrants({
  shop,
  admin,
  params,
  input,
}: AdminPost<typeof grantsSchema>): Promise<Result<string>> {
  const typed = { ...input, mayViewPayments: input.mayViewPayments !== undefined };
  return mapOk(
    await setGrants(shop, admin, params.id ?? "", typed),
    (user) => `${user.username} may ${describeGrants(user)}.`,
  );
}
