import { auditWrite } from "#domain/kernel/audit/record";
import { commit } from "#domain/kernel/database/transaction";
import { defineSetting, type Setting } from "#domain/kernel/settings/setting";
import type { Shop } from "#domain/kernel/shop";
import { adminsOnly, isAdmin } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { ok, type Refusal, type Result, refuse } from "#values/result";

/** Telegram may count a bundle as a digital good, which a bot may sell only for Stars. */
export const chatBuying: Setting<{ isOn: boolean }> = defineSetting("chat_buying", { isOn: true });

export const buyingIsOff: Refusal = refuse("forbidden", "Buying in this chat is switched off.");

export async function isChatBuyingOn({ db }: Shop): Promise<boolean> {
  return (await chatBuying.load(db)).isOn;
}

/** A save that changes nothing leaves no audit row. */
export async function setChatBuying(shop: Shop, admin: User, isOn: boolean): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  if ((await isChatBuyingOn(shop)) === isOn) return ok(null);
  await commit(shop.db, [
    chatBuying.change(shop.db, { isOn }),
    auditWrite(shop, admin.id, `switched buying in Telegram ${isOn ? "on" : "off"}`),
  ]);
  return ok(null);
}
