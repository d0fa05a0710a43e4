import { and, eq, ne } from "drizzle-orm";
import { auditWriteIfChanged, type Shop, withRetries } from "#domain/kernel";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { parseReason } from "#values/text";
import { getUser } from "./find-users";
import { banned } from "./permissions";
import { restrictionWrite } from "./restrictions";
import { users } from "./tables";
import { saveUser, type User } from "./user";

export const buyingFrozen: Refusal = refuse(
  "buying_frozen",
  "The shop has paused buying on your account. You can still top up and see your history. Please contact support.",
);

/** Why this user may not buy at all, by any means of payment. */
export function refuseBuyer({ status, isBuyingFrozen }: User): Refusal | undefined {
  if (status === "Banned") return banned;
  return isBuyingFrozen ? buyingFrozen : undefined;
}

/** A freeze stops only the user's own purchases. Their paid orders, their store and their payouts go on. */
export async function setBuyingFrozen(
  shop: Shop,
  admin: User,
  userId: string,
  isFrozen: boolean,
  typedReason?: string,
): Promise<Result<User>> {
  const user = await getUser(shop, admin, userId);
  if (!user.ok) return user;
  const parsed = parseReason(typedReason);
  if (!parsed.ok) return parsed;
  const reason = parsed.value;
  const action = `${isFrozen ? "froze buying" : "lifted the freeze on buying"}${reason && `: ${reason}`}`;
  const writes = [
    shop.db
      .update(users)
      .set({ isBuyingFrozen: isFrozen })
      .where(and(eq(users.id, userId), ne(users.isBuyingFrozen, isFrozen))),
    auditWriteIfChanged(shop, admin.id, action, userId),
    restrictionWrite(shop, isFrozen, { userId, kind: "freeze", reason, actorId: admin.id }),
  ];
  return ok(await withRetries(shop, () => saveUser(shop, userId, writes)));
}
