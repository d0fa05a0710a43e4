import { auditWrite, defineSetting, type Setting, type Shop, type Write } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { plainSmsPrice } from "#values/sms-price";

/** What the gateway charges, as the owner gave it. It is zero until then. */
export const smsPrice: Setting<{ perHundredPesewas: number }> = defineSetting("sms_price", {
  perHundredPesewas: 0,
});

/** There are none if the price is the same. */
export async function smsPriceWrites(shop: Shop, admin: User, perHundredPesewas: number): Promise<Write[]> {
  if ((await smsPrice.load(shop.db)).perHundredPesewas === perHundredPesewas) return [];
  return [
    smsPrice.change(shop.db, { perHundredPesewas }),
    auditWrite(shop, admin.id, `set the price of one SMS to GH₵\u00a0${plainSmsPrice(perHundredPesewas)}`),
  ];
}
