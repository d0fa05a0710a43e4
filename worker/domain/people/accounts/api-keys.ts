import { and, eq, sql } from "drizzle-orm";
import {
  auditWriteIfChanged,
  commit,
  type Database,
  hashToken,
  newToken,
  type Read,
  type Shop,
} from "#domain/kernel";
import { invalid, ok, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { notWithKey } from "./permissions";
import { type Caller, signedOut, stillSignedIn } from "./sessions";
import { apiKeys } from "./tables";
import type { User } from "./user";

export type ApiKey = typeof apiKeys.$inferSelect;

/** Enough for a few sites, and for a new key to overlap the one that it replaces. */
const maxKeys = 5;
const prefix = "cedi_";
const keyPattern = new RegExp(`^${prefix}[\\w-]{43}$`);

/** A session's token is shorter, so none is mistaken for a key. */
export function isApiKey(token: string): boolean {
  return keyPattern.test(token);
}

/** The secret is returned only here. Names are unique, so a form that is sent twice creates one key. */
export async function createApiKey(
  shop: Shop,
  caller: Caller,
  typedName: string,
): Promise<Result<{ id: string; secret: string }>> {
  const { user } = caller;
  if (user.viaKey) return notWithKey;
  const parsed = parseText(typedName, { field: "keyName", label: "Key name", maxLength: 40 });
  if (!parsed.ok) return parsed;
  const name = parsed.value;
  const secret = prefix + newToken(shop.random);
  const id = hashToken(secret);
  const { keys } = await commit(
    shop.db,
    [
      sql`insert into ${apiKeys} (id, user_id, name, ending, created_at)
        select ${id}, ${user.id}, ${name}, ${secret.slice(-4)}, ${shop.now()}
        where (select count(*) from ${apiKeys} where ${apiKeys.userId} = ${user.id}) < ${maxKeys}
          and ${stillSignedIn(caller)}
        on conflict do nothing`,
      auditWriteIfChanged(shop, user.id, `made the API key "${name}"`, user.id),
    ],
    { keys: keysOf(shop.db, user) },
  );
  if (keys.some((key) => key.id === id)) return ok({ id, secret });
  if (keys.some((key) => key.name === name)) {
    const message = "You already have a key of that name. Revoke it, or choose another name.";
    return refuse("already_taken", message, "keyName");
  }
  if (keys.length < maxKeys) return signedOut;
  return invalid("keyName", `You can have at most ${maxKeys} keys. Revoke one first.`);
}

export async function listApiKeys({ db }: Shop, user: User): Promise<ApiKey[]> {
  return keysOf(db, user);
}

/** Also closes the key's sockets. Revoking it again changes nothing. */
export async function revokeApiKey(shop: Shop, user: User, id: string): Promise<Result<null>> {
  if (user.viaKey) return notWithKey;
  const isOwn = and(eq(apiKeys.id, id), eq(apiKeys.userId, user.id));
  const [key] = await shop.db.select().from(apiKeys).where(isOwn);
  if (!key) return ok(null);
  await commit(shop.db, [
    shop.db.delete(apiKeys).where(isOwn),
    auditWriteIfChanged(shop, user.id, `revoked the API key "${key.name}"`, user.id),
  ]);
  await shop.live.closeSessions(user.id, [id]);
  return ok(null);
}

function keysOf(db: Database, user: User): Read<ApiKey[]> {
  return db.select().from(apiKeys).where(eq(apiKeys.userId, user.id)).orderBy(apiKeys.createdAt);
}
