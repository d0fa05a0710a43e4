import { auditWrite, closeIncidentWrites, commit, type Shop, workPause } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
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
