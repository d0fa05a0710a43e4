import { auditWrite, commit, defineSetting, type Setting, type Shop, type Write } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import type { Result } from "#values/result";
import { parseSmsPrice, plainSmsPrice } from "#values/sms-price";

/** What the gateway charges, as the owner gave it. It is zero until then. */
export const smsPrice: Setting<{ perHundredPesewas: number }> = defineSetting("sms_price", {
  perHundredPesewas: 0,
});

/** `typed` is the price of one SMS in cedis. Returns the price of a hundred in pesewas. */
export async function setSmsPrice(shop: Shop, admin: User, typed: string): Promise<Result<number>> {
  if (!isAdmin(admin)) return adminsOnly;
  const price = parseSmsPrice(typed);
  if (price.ok) await commit(shop.db, await smsPriceWrites(shop, admin, price.value));
  return price;
}

/** There are none if the price is the same. */
export async function smsPriceWrites(shop: Shop, admin: User, perHundredPesewas: number): Promise<Write[]> {
  if ((await smsPrice.load(shop.db)).perHundredPesewas === perHundredPesewas) return [];
  return [
    smsPrice.change(shop.db, { perHundredPesewas }),
    auditWrite(shop, admin.id, `set the price of one SMS to GH₵\u00a0${plainSmsPrice(perHundredPesewas)}`),
  ];
}
