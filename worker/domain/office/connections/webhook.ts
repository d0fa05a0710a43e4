// Gives the webhook's address to a service that takes it by a call, and tries until it has been taken.
import { and, eq, isNotNull, sql } from "drizzle-orm";
import { commit, type Shop, valuesOf, webhookUrlOf } from "#domain/kernel";
import { isOn, loadState } from "./state";
import { connections } from "./tables";

export async function sweepWebhooks(shop: Shop): Promise<void> {
  const due = await shop.db
    .select({ service: connections.service })
    .from(connections)
    .where(and(isNotNull(connections.webhookProblem), eq(connections.isRestored, false)));
  for (const { service } of due) await registerWebhook(shop, service);
}

/** It is safe to repeat. A service that was only ever set up by `deploy` is left to `deploy`. */
export async function registerWebhook(shop: Shop, name: string): Promise<void> {
  const { db, connector, url } = shop;
  const state = await loadState(shop, name);
  if (!state.ok) return;
  const { service, row, settings } = state.value;
  if (!row || !service.registerWebhook) return;
  const problem = isOn(state.value)
    ? await service.registerWebhook(valuesOf(service, settings), connector.fetch, webhookUrlOf(service, url))
    : null;
  // After a change meanwhile, this call may have overwritten that change's own, so one more is due.
  const webhookProblem = sql`iif(${connections.version} = ${row.version}, ${problem}, '')`;
  await commit(db, [db.update(connections).set({ webhookProblem }).where(eq(connections.service, name))]);
}
