import { auditWrite, commit, type Shop, type Write } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { getShopInfo, type ShopInfo, shopInfo, shopInfoNews } from "./shop-info";

export type Saved = Promise<Result<ShopInfo>>;

/** A save that changes nothing, such as a repeated request, leaves no audit row and wakes no page. */
export async function saveShopInfo<Fields extends Partial<ShopInfo>>(
  shop: Shop,
  admin: User,
  parsed: Result<Fields>,
  describeAction: (fields: Fields) => string,
  alsoWrite: (before: ShopInfo) => Write[] = () => [],
): Saved {
  if (!isAdmin(admin)) return adminsOnly;
  if (!parsed.ok) return parsed;
  const fields = parsed.value;
  const before = await getShopInfo(shop);
  if (JSON.stringify({ ...before, ...fields }) === JSON.stringify(before)) return ok(before);

  const writes = [
    ...alsoWrite(before),
    shopInfo.change(shop.db, fields),
    auditWrite(shop, admin.id, describeAction(fields)),
  ];
  const after = shopInfo.from((await commit(shop.db, writes, { rows: shopInfo.query(shop.db) })).rows);
  await shop.live.tellEveryone(shopInfoNews.of([after]));
  return ok(after);
}
