import { ok, type Result } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { read } from "../core/batch";
import { cleanReference } from "../core/random";
import type { Shop } from "../core/shop";
import { noSuchTopUp, type TopUp, topUpByReference } from "./top-up";

/** Anyone's top-up, for an admin. */
export async function findTopUp(shop: Shop, admin: User, reference: string): Promise<Result<TopUp>> {
  if (!isAdmin(admin)) return adminsOnly;
  const [topUp] = (await read(shop.db, { found: topUpByReference(shop.db, cleanReference(reference)) }))
    .found;
  return topUp ? ok(topUp) : noSuchTopUp;
}
