import { auditWrite, type Shop } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { defineJob, jobWrites } from "#domain/kernel/outbox";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { getShopInfo } from "#domain/people/shop-settings";
import { mapOk, ok, type Result, refuse } from "#values/result";
import { telegramPort } from "./port";

export const postNoticeJob = defineJob<{ channel: string; notice: string }>("post_notice", {
  lane: "telegram",
  encode: ({ channel, notice }) => ({ subject: channel, secret: notice }),
  decode: ({ subject, secret }) => ({ channel: subject, notice: secret }),
});

/** Release 0.1.0 stored this in place of the notice's fingerprint. */
const anyNotice = "post_notice";

/** Queues the saved notice for the shop's channel, once for each key. */
export async function postNotice(shop: Shop, admin: User, idempotencyKey?: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { notice, telegramChannel } = await getShopInfo(shop);
  const content = ["post_notice", telegramChannel, notice];
  const request = { actorId: admin.id, idempotencyKey, content, equivalents: [anyNotice] };
  const posted = await changeOnce(shop, request, async () => {
    if (!telegramPort.of(shop) || !telegramChannel) {
      return refuse("not_found", "Connect a bot and name the shop's channel under Telegram first.");
    }
    if (!notice) return refuse("not_found", "There is no notice to post. Write one and save it first.");
    const writes = [
      ...jobWrites(shop, postNoticeJob, [{ channel: telegramChannel, notice }]),
      auditWrite(shop, admin.id, `posted the notice to ${telegramChannel}`),
    ];
    return ok({ writes, receipt: {} });
  });
  return mapOk(posted, () => null);
}
