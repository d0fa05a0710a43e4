import type { Shop } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { type ChangeRequest, changeConnection } from "./change";
import { type ConnectionState, wouldGoBackToTest } from "./state";

/** Forgets what is saved. The Worker's secrets then apply, if there are any. */
export function removeConnection(shop: Shop, admin: User, request: ChangeRequest): Promise<Result<object>> {
  return changeConnection(shop, admin, request, ["remove"], (state) => {
    const action = `removed what was saved for ${state.service.label}`;
    return refuseRemoval(state) ?? ok({ saved: null, action });
  });
}

export function refuseRemoval(state: ConnectionState): Refusal | undefined {
  if (!state.row?.sealed) return refuse("wrong_status", "Nothing is saved here for this service.");
  if (!wouldGoBackToTest(state, state.secrets)) return undefined;
  return refuse(
    "wrong_status",
    "The Worker's secret is a test key, which would take over, and play money would buy real bundles. Save another live key instead.",
  );
}
