// What saving and removing share: permission, proof, acting once, the audit row, the alert and what follows.

import { sql } from "drizzle-orm";
import {
  auditWrite,
  enablingSetting,
  identifyKey,
  newId,
  type ServiceSettings,
  type Shop,
  type Write,
} from "#domain/kernel";
import { changeOnce, isKeySpent } from "#domain/kernel/idempotency";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { claimOpenWorkWrites } from "#domain/office/open-work";
import {
  adminsOnly,
  confirmIdentity,
  isAdmin,
  notWithKey,
  type Proof,
  type User,
} from "#domain/people/accounts";
import { mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { alertOf, alertThroughOldKey, alertWrites } from "./alert";
import { hasLiveKey, seal } from "./saved";
import { type ConnectionState, hasBeenLive, loadState } from "./state";
import { connections } from "./tables";
import { takeUpWrites } from "./take-up";
import { registerWebhook } from "./webhook";

export interface ChangeRequest {
  service: string;
  /** The version that the admin saw. */
  version: number;
  proof: Proof;
  idempotencyKey?: string | undefined;
}

export interface Change {
  /** All that is saved afterwards, or null for nothing. */
  saved: ServiceSettings | null;
  /** In words that follow the admin's name. */
  action: string;
  /** Runs once the admin has proved who they are. It may refuse the change, or add writes to it. */
  check?(): Promise<Result<Write[]>>;
}

export const changedMeanwhile: Refusal = refuse(
  "wrong_status",
  "This connection was changed while you were here. Look at its state, then try again.",
);

export function refuseUnlessAdmin(user: User): Refusal | undefined {
  if (user.viaKey) return notWithKey;
  return isAdmin(user) ? undefined : adminsOnly;
}

/** `content` tells a repeat of the request from another one. Only a keyed hash of it is stored. */
export async function changeConnection(
  shop: Shop,
  admin: User,
  { service, version, proof, idempotencyKey }: ChangeRequest,
  content: unknown,
  plan: (state: ConnectionState) => Result<Change>,
): Promise<Result<{ isRepeat: boolean }>> {
  const refusal = refuseUnlessAdmin(admin);
  if (refusal) return refusal;
  const request = { actorId: admin.id, idempotencyKey, content: ["connection", service, content] };
  const state = await loadState(shop, service);
  if (!state.ok) return state;
  // A repeat gets its first answer without a proof, since its two-step code is used up.
  if (idempotencyKey && (await isKeySpent(shop, admin.id, idempotencyKey)))
    return mapOk(await changeOnce(shop, request, async () => changedMeanwhile), () => ({ isRepeat: true }));
  if (versionOf(state.value) !== version) return changedMeanwhile;

  const change = plan(state.value);
  if (!change.ok) return change;
  const proven = await confirmIdentity(shop, admin, proof);
  if (!proven.ok) return proven;
  const checked = (await change.value.check?.()) ?? ok([]);
  if (!checked.ok) return checked;

  const alert = await alertOf(shop, admin, change.value.action);
  const { port } = state.value.service;
  const changeId = newId(shop.random);
  const changed = await changeOnce(shop, request, async () => {
    const latest = await loadState(shop, service);
    if (!latest.ok || versionOf(latest.value) !== version) return changedMeanwhile;
    const writes = [
      ...changeWrites(shop, admin, latest.value, change.value),
      ...checked.value,
      ...alertWrites(shop, alert, port),
    ];
    return ok({ writes, receipt: { changeId } });
  });
  if (!changed.ok) return changed;
  await alertThroughOldKey(shop, alert, port);
  await shop.connector.reload();
  await registerWebhook(shop, service);
  return ok({ isRepeat: changed.value.changeId !== changeId });
}

export function versionOf({ row }: ConnectionState): number {
  return row?.version ?? 0;
}

/** Optimistic lock: if another change came first, the version becomes null, which fails the transaction. */
export function nextVersion(seen: number): ReturnType<typeof sql<number>> {
  return sql<number>`iif(${connections.version} = ${seen}, ${seen + 1}, null)`;
}

/**
 * Commit these before another key comes into use, or it would be taken for the one that made an earlier release's
 * open work. Those releases had only the Worker's secrets. Without one, that work has been the saved key's.
 */
export function claimWrites({ service, secrets, settings }: ConnectionState): Write[] {
  const key = identifyKey(service, secrets) ?? identifyKey(service, settings);
  return key ? claimOpenWorkWrites(service, key.id) : [];
}

function changeWrites(shop: Shop, admin: User, state: ConnectionState, { saved, action }: Change): Write[] {
  const { service, secrets } = state;
  const after = { ...secrets, ...saved };
  const isConnected = Boolean(after[enablingSetting(service)]);
  const row = {
    sealed: saved && seal(service, shop.vault, saved),
    isRestored: false,
    wasLive: hasBeenLive(state) || hasLiveKey(service, after),
    webhookProblem: isConnected && service.registerWebhook ? "" : null,
    change: action,
    changedBy: admin.id,
    changedAt: shop.now(),
  };
  return [
    shop.db
      .insert(connections)
      .values({ ...row, service: service.name, version: 1 })
      .onConflictDoUpdate({
        target: connections.service,
        set: { ...row, version: nextVersion(versionOf(state)) },
      }),
    ...claimWrites(state),
    auditWrite(shop, admin.id, action),
    ...closeIncidentWrites(shop, ["restored_key"], [service.name], admin.id),
    ...(isConnected ? takeUpWrites(shop, service) : []),
  ];
}
