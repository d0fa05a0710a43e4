import { auditWrite, commit, defineSetting, type Setting, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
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
