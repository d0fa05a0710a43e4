// For a service that gives its webhook's secret only in the reply to a call, and replaces it at every such call.
import { eq } from "drizzle-orm";
import { commit, type ServiceSettings, type Shop, valuesOf, webhookUrlOf, withRetries } from "#domain/kernel";
import type { User } from "#domain/people/accounts";
import { ok, type Result, refuse } from "#values/result";
import { type ChangeRequest, changeConnection, changedMeanwhile, nextVersion, versionOf } from "./change";
import { seal } from "./saved";
import { type ConnectionState, isOn, loadState } from "./state";
import { connections } from "./tables";

const notOffered = refuse(
  "wrong_status",
  "This service is not connected, or takes its webhook on its own site.",
);

/** Gives the service the shop's address, and saves the secret that it answers with. The value is false for a repeat. */
export async function requestWebhookSecret(
  shop: Shop,
  admin: User,
  request: ChangeRequest,
): Promise<Result<boolean>> {
  const claimed = await changeConnection(shop, admin, request, ["request secret"], (state) => {
    if (!canRequestSecret(state)) return notOffered;
    const saved = state.source === "saved" ? state.saved : null;
    return ok({ saved, action: `asked ${state.service.label} to send its webhooks to this shop` });
  });
  if (!claimed.ok) return claimed;
  // A second call would replace the secret that the first copy of this request saves.
  if (claimed.value.isRepeat) return ok(false);

  const state = await loadState(shop, request.service);
  if (!state.ok) return state;
  const { service, settings } = state.value;
  if (!service.requestWebhookSecret) return notOffered;
  const url = webhookUrlOf(service, shop.url);
  const given = await service.requestWebhookSecret(valuesOf(service, settings), shop.connector.fetch, url);
  if (!given) {
    const problem = `${service.label} gave no secret, and may have replaced the old one. Its reports can be refused until you try again.`;
    return refuse("wrong_status", problem);
  }
  return withRetries(shop, () => saveSecret(shop, state.value, given));
}

export function canRequestSecret(state: ConnectionState): boolean {
  return isOn(state) && state.service.requestWebhookSecret !== undefined;
}

async function saveSecret(
  shop: Shop,
  asked: ConnectionState,
  given: ServiceSettings,
): Promise<Result<boolean>> {
  const { service } = asked;
  const latest = await loadState(shop, service.name);
  if (!latest.ok) return latest;
  const { name: keyName } = service.settings.key;
  if (latest.value.settings[keyName] !== asked.settings[keyName]) return changedMeanwhile;
  await commit(shop.db, [
    shop.db
      .update(connections)
      .set({
        sealed: seal(service, shop.vault, { ...latest.value.saved, ...given }),
        version: nextVersion(versionOf(latest.value)),
      })
      .where(eq(connections.service, service.name)),
  ]);
  await shop.connector.reload();
  return ok(true);
}
