import { auditWrite } from "#domain/kernel/audit/record";
import { commit } from "#domain/kernel/database/transaction";
import { closeIncidentWrites } from "#domain/kernel/incidents/incident";
import { workPause } from "#domain/kernel/outbox/work-pause";
import type { Shop } from "#domain/kernel/shop";
import { adminsOnly, isAdmin } from "#domain/people/accounts/permissions";
import type { User } from "#domain/people/accounts/user";
import { ok, type Result } from "#values/result";

/** Lets jobs run again after a restore. Held orders and top-ups stay held. */
export async function resumeWork(shop: Shop, admin: User): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  await commit(shop.db, [
    workPause.change(shop.db, { isPaused: false }),
    ...closeIncidentWrites(shop, ["work_paused"], ["shop"], admin.id),
    auditWrite(shop, admin.id, "resumed outgoing work after a restore"),
  ]);
  return ok(null);
}
