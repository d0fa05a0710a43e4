import { mapOk, type Result } from "#values/result";
import { withRetries } from "../database/retry";
import { commit, type Write } from "../database/transaction";
import type { Shop } from "../shop";
import { type KeyedRequest, keyWrites, replay, requestKeyOf, spentKeyRow, spentKeys } from "./keys";

export interface Decision<Receipt> {
  /** If empty, nothing is committed and the key stays unspent. */
  writes: Write[];
  receipt: Receipt;
}

/**
 * Runs an idempotent change that involves no wallet: reads, decides and commits, and retries if it loses a
 * race. A repeated request gets the first one's receipt.
 */
export async function changeOnce<Receipt extends object>(
  shop: Shop,
  request: KeyedRequest,
  decide: () => Promise<Result<Decision<Receipt>>>,
): Promise<Result<Receipt>> {
  const { db } = shop;
  const key = requestKeyOf(shop, request);
  if (!key.ok) return key;
  return withRetries(shop, async (): Promise<Result<Receipt>> => {
    const decision = await decide();
    // Read after deciding, so that a refusal caused by a concurrent duplicate is recognised as a repeat.
    const spent = await spentKeys(db, [key.value]);
    const first = replay(key.value, spent);
    if (first) return first as Result<Receipt>;
    if (decision.ok && decision.value.writes.length > 0) {
      const { writes, receipt } = decision.value;
      await commit(db, [...keyWrites([spentKeyRow(shop, key.value, receipt)]), ...writes]);
    }
    return mapOk(decision, ({ receipt }) => receipt);
  });
}
