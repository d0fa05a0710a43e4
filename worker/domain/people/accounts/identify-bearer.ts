import { and, eq, isNull, lte, or } from "drizzle-orm";
import { commit, hashToken, type Shop } from "#domain/kernel";
import { minuteMs } from "#values/dates";
import { ok, type Result, refuse } from "#values/result";
import { isApiKey } from "./api-keys";
import { actingLevel, banned } from "./permissions";
import { type Caller, identify } from "./sessions";
import { apiKeys, users } from "./tables";
import { userColumns } from "./user";

/** An API key never expires, but a socket's alarm needs a date. */
const keyExpiresAt = Date.UTC(2100, 0);

/** Identifies a session token or API key in one round trip. Pages use `identify`, which takes no keys. */
export async function identifyBearer(shop: Shop, token: string): Promise<Result<Caller>> {
  if (!isApiKey(token)) return identify(shop, token);
  const { db } = shop;
  const now = shop.now();
  const isKey = eq(apiKeys.id, hashToken(token));
  // `lastUsedAt` is updated at most once a minute, so that a busy key does not write a row on every call.
  const isStale = or(isNull(apiKeys.lastUsedAt), lte(apiKeys.lastUsedAt, now - minuteMs));
  const touch = db.update(apiKeys).set({ lastUsedAt: now }).where(and(isKey, isStale));
  const { found } = await commit(db, [touch], {
    found: db
      .select({ owner: userColumns, key: apiKeys })
      .from(apiKeys)
      .innerJoin(users, eq(users.id, apiKeys.userId))
      .where(isKey),
  });
  if (!found[0]) return refuse("unauthenticated", "This API key is wrong or has been revoked.");
  const { owner, key } = found[0];
  if (owner.status === "Banned") return banned;
  const user = { ...owner, viaKey: true };
  return ok({
    user: { ...user, level: actingLevel(user) },
    session: {
      id: key.id,
      userId: owner.id,
      device: key.name,
      createdAt: key.createdAt,
      expiresAt: keyExpiresAt,
    },
  });
}
