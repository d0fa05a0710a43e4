import { commit, type Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import { optionalSteps, type SetupExtra } from "./extras";
import { loadSetupState, setupList } from "./state";
import { neededSteps, type SetupStep } from "./steps";

export interface Setup {
  steps: SetupStep[];
  extras: SetupExtra[];
  hasDelivered: boolean;
}

/** Null once the shop is established, or an admin has hidden the list. */
export async function getSetup(shop: Shop, admin: User): Promise<Result<Setup | null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const state = await loadSetupState(shop, admin);
  if (!state.isShown) return ok(null);
  return ok({
    steps: neededSteps(shop, admin, state),
    extras: optionalSteps(shop, state),
    hasDelivered: state.deliveredOrders > 0,
  });
}

export async function hideSetup(shop: Shop, admin: User): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  await commit(shop.db, [setupList.change(shop.db, { isHidden: true })]);
  return ok(null);
}
