// An idempotency key identifies one request by one actor. It is stored ("spent") in the same transaction as
// the request's effects, so when two requests race under one key, the table's primary key fails the second.
import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { invalid, ok, type Refusal, type Result, refuse } from "#values/result";
import { newId } from "../crypto/random";
import { compiledRead } from "../database/compiled";
import { insertRows } from "../database/rows";
import type { Read, Write } from "../database/transaction";
import type { Database, RequestKey, Shop } from "../shop";
import { commandKeys } from "./tables";

export type SpentKey = typeof commandKeys.$inferSelect;

export interface KeyedRequest {
  actorId: string | null;
  /** If omitted, a fresh key is generated, which still makes the shop's own retries safe. */
  idempotencyKey?: string | undefined;
  /** What makes two requests the same. Stored fingerprints depend on its shape, so that cannot change. */
  content: unknown;
  equivalents?: RequestKey["equivalents"];
}

const maxKeyLength = 200;

export const keyReused: Refusal = refuse(
  "key_reused",
  "This request was already sent with other details. Check what it did before you send a new one.",
);

export function requestKeyOf(shop: Shop, request: KeyedRequest): Result<RequestKey> {
  const { actorId, idempotencyKey, content, equivalents } = request;
  const key = parseKey(shop, idempotencyKey);
  return key.ok
    ? ok({ actorId, key: key.value, fingerprint: fingerprintOf(shop, content), equivalents })
    : key;
}

/** The caller's idempotency key, or a fresh one if they sent none. */
export function parseKey(shop: Shop, key: string = newId(shop.random)): Result<string> {
  if (key.length > 0 && key.length <= maxKeyLength) return ok(key);
  return invalid("idempotencyKey", `An idempotency key has from 1 to ${maxKeyLength} characters.`);
}

export function fingerprintOf({ vault }: Shop, content: unknown): string {
  return vault.fingerprint(JSON.stringify(content));
}

const keysAmong = compiledRead((db) =>
  db
    .select()
    .from(commandKeys)
    .where(sql`(${commandKeys.scope}, ${commandKeys.key}) in (
      select value ->> 0, value ->> 1 from json_each(${sql.placeholder("pairs")}))`),
);

/** A query for those of the keys that are already spent. */
export function spentKeys(
  db: Database,
  keys: readonly Pick<RequestKey, "actorId" | "key">[],
): Read<SpentKey[]> {
  return keysAmong(db, { pairs: JSON.stringify(keys.map((one) => [scopeOf(one), one.key])) });
}

export async function isKeySpent({ db }: Shop, actorId: string, key: string): Promise<boolean> {
  return (await spentKeys(db, [{ actorId, key }])).length > 0;
}

/** The first receipt for a repeat, a refusal for a reused key, or null if the key is unspent. */
export function replay(request: RequestKey, spent: readonly SpentKey[]): Result<unknown> | null {
  const first = spent.find(({ scope, key }) => scope === scopeOf(request) && key === request.key);
  if (!first) return null;
  return isRepeat(request, first) ? ok(first.receipt) : keyReused;
}

export function isRepeat(request: RequestKey, first: { fingerprint: string }): boolean {
  return [request.fingerprint, ...(request.equivalents ?? [])].includes(first.fingerprint);
}

/** Builds the row for a spent key. `receipt` is small plain data, which is returned to any repeat. */
export function spentKeyRow(shop: Shop, request: RequestKey, receipt: unknown): SpentKey {
  const { key, fingerprint } = request;
  return { scope: scopeOf(request), key, fingerprint, receipt, createdAt: shop.now() };
}

/** Fails its transaction if any of the keys is already spent. */
export function keyWrites(keys: readonly SpentKey[]): Write[] {
  return insertRows(commandKeys, keys);
}

function scopeOf({ actorId }: Pick<RequestKey, "actorId">): string {
  return actorId ?? "shop";
}

/** A condition for another feature's query: whether the user has spent the key. */
export function hasSpentKey(userId: SQLWrapper, key: SQLWrapper): SQL {
  return sql`exists (select 1 from ${commandKeys} where ${eq(commandKeys.scope, userId)} and ${eq(commandKeys.key, key)})`;
}
