import { ok, type Result, refuse } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import { commit, read } from "../core/batch";
import { withRetries } from "../core/retry";
import { insertRows } from "../core/rows";
import type { Shop } from "../core/shop";
import { enqueue } from "../outbox/job";
import { shopInfo } from "../settings/shop-info";
import { parseKey } from "../wallet/command";
import { commandKeys } from "../wallet/tables";
import { usedKey } from "../wallet/used-key";

/** Queues the saved notice for the shop's channel, once for each key. */
export async function postNotice(shop: Shop, admin: User, idempotencyKey?: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const key = parseKey(shop, idempotencyKey);
  if (!key.ok) return key;
  const { db } = shop;
  return withRetries(async () => {
    const { info, used } = await read(db, {
      info: shopInfo.query(db),
      used: usedKey(db, admin.id, key.value),
    });
    if (used[0]) return ok(null);
    const { notice, telegramChannel } = shopInfo.from(info);
    if (!shop.services.telegram || !telegramChannel) {
      return refuse("not_found", "Connect a bot and name the shop's channel under Telegram first.");
    }
    if (!notice) return refuse("not_found", "There is no notice to post. Write one and save it first.");
    const keyRow = {
      scope: admin.id,
      key: key.value,
      fingerprint: "post_notice",
      receipt: {},
      createdAt: shop.now(),
    };
    await commit(db, [
      ...insertRows(commandKeys, [keyRow]),
      ...enqueue(shop, [
        { lane: "telegram", kind: "post_notice", subject: telegramChannel, sealed: shop.vault.seal(notice) },
      ]),
      audit(shop, admin.id, `posted the notice to ${telegramChannel}`),
    ]);
    return ok(null);
  });
}
