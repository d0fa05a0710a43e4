import { mapOk, ok, type Result } from "#values/result";
import type { User } from "../accounts/user";
import { commit, read, type Write } from "../core/batch";
import { withRetries } from "../core/retry";
import { insertRows } from "../core/rows";
import type { Shop } from "../core/shop";
import { keyReused, parseKey } from "../wallet/command";
import { commandKeys } from "../wallet/tables";
import { usedKey } from "../wallet/used-key";

export interface Decision<Receipt> {
  writes: Write[];
  receipt: Receipt;
}

/**
 * Reads, decides and commits a change that needs no wallet, again if it loses a race. The key is
 * stored as a command's is, so that a repeat gets the first receipt.
 */
export async function changeOnce<Receipt extends object>(
  shop: Shop,
  admin: User,
  request: { idempotencyKey: string | undefined; content: unknown },
  decide: () => Promise<Result<Decision<Receipt>>>,
): Promise<Result<Receipt>> {
  const { db } = shop;
  const parsed = parseKey(shop, request.idempotencyKey);
  if (!parsed.ok) return parsed;
  const key = parsed.value;
  const fingerprint = shop.vault.fingerprint(JSON.stringify(request.content));
  return withRetries(async (): Promise<Result<Receipt>> => {
    const decision = await decide();
    // Read second, so that a refusal caused by this request's twin is seen to be a repeat.
    const [used] = (await read(db, { used: usedKey(db, admin.id, key) })).used;
    if (used) return used.fingerprint === fingerprint ? ok(used.receipt as Receipt) : keyReused;
    if (decision.ok) {
      const { writes, receipt } = decision.value;
      const keyRow = { scope: admin.id, key, fingerprint, receipt, createdAt: shop.now() };
      await commit(db, [...insertRows(commandKeys, [keyRow]), ...writes]);
    }
    return mapOk(decision, ({ receipt }) => receipt);
  });
}
