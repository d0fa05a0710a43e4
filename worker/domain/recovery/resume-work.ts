import { ok, type Result } from "#values/result";
import { adminsOnly, isAdmin } from "../accounts/permissions";
import type { User } from "../accounts/user";
import { audit } from "../audit/record";
import { settle } from "../concerns/concern";
import { commit } from "../core/batch";
import type { Shop } from "../core/shop";
import { workPause } from "./work-pause";

/** Lets jobs run again. What the restore holds stays held. */
export async function resumeWork(shop: Shop, admin: User): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  await commit(shop.db, [
    workPause.change(shop.db, { isPaused: false }),
    ...settle(shop, ["work_paused"], ["shop"], admin.id),
    audit(shop, admin.id, "resumed outgoing work after a restore"),
  ]);
  return ok(null);
}
