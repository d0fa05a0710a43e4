// A supplier's circuit breaker: down, then ready for one order, then trying that order, then up or down again.
// That trial risks a new order, so each one that fails keeps the supplier out for longer. Sending again an order
// that is already unknown there risks nothing: it is tried every minute, and ends the outage if it goes through.

import { sql } from "drizzle-orm";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { defineEvent, type Shop, type Write } from "#domain/kernel";
import { defineJob, jobWrites } from "#domain/kernel/outbox";
import { hourMs, minuteMs } from "#values/dates";
import type { Network } from "#values/networks";
import { deliverWaitingJob } from "../routes/dispatch-jobs";
import { supplierOutages } from "../tables";

export type Outage = typeof supplierOutages.$inferSelect;

/** Follows a supplier's outages until the admins have been told that they are over. The payload is its name. */
export const probeSupplierJob = defineJob("probe_supplier", { lane: (supplier) => supplier, isSingle: true });

/** The admins are to hear that a supplier is back. */
export const supplierRecovered = defineEvent<{ supplier: SupplierName; at: number }>();

/** Four calls a minute, which is within the strictest supplier's limit of five. */
export const probeEveryMs = 15_000;
/** A supplier that fails again within this time of coming back has relapsed. */
export const steadyAfterMs = 15 * minuteMs;
/** The longest that a supplier which answers its probes is kept out. */
export const maxKeptOutMs = 15 * minuteMs;

const maxSilentMs = 4 * hourMs;

export function covers(outage: Outage, supplier: SupplierName, network: Network): boolean {
  return outage.supplier === supplier && (outage.scope === "all" || outage.scope === network);
}

/** Those of the outages that have not ended, and bear on this supplier's orders for this network. */
export function outagesInForce(
  outages: readonly Outage[],
  supplier: SupplierName,
  network: Network,
): Outage[] {
  return outages.filter((outage) => outage.state !== "up" && covers(outage, supplier, network));
}

export function isKeptOut({ state }: Outage): boolean {
  return state === "down" || state === "trying";
}

/** Whether the supplier does not answer its probes, so that a routine look-up would be wasted. */
export function isSilent({ scope, state, isAnswering }: Outage): boolean {
  return scope === "all" && state !== "up" && !isAnswering;
}

/**
 * How long a supplier waits for its trial. It doubles with each relapse, and starts higher with no probe. One
 * that fails its probes waits as long again as it has been down: it is tried only in case its probe alone is broken.
 */
export function keptOutMs(
  { relapses, isAnswering, startedAt, changedAt }: Outage,
  hasProbe: boolean,
): number {
  if (!isAnswering) return Math.min(Math.max(changedAt - startedAt, maxKeptOutMs), maxSilentMs);
  return Math.min((hasProbe ? probeEveryMs : minuteMs) * 2 ** relapses, maxKeptOutMs);
}

/** The outage that starts now. `before` is the row of the last one, if there was one. */
export function begun(
  before: Outage | undefined,
  start: Pick<Outage, "supplier" | "scope" | "reply" | "isAnswering">,
  now: number,
): Outage {
  const isFlapping = before !== undefined && now - before.changedAt < steadyAfterMs;
  return {
    ...start,
    state: "down",
    startedAt: now,
    changedAt: now,
    relapses: isFlapping ? before.relapses + 1 : 0,
    isFlapping,
    isAnnounced: true,
    trialReference: null,
    version: before?.version ?? 0,
  };
}

export function madeReady(outage: Outage, now: number): Outage {
  return { ...outage, state: "ready", changedAt: now, trialReference: null };
}

export function relapsed(outage: Outage, reply: string, now: number): Outage {
  const relapses = outage.relapses + 1;
  return {
    ...outage,
    state: "down",
    changedAt: now,
    relapses,
    reply,
    isAnnounced: true,
    trialReference: null,
  };
}

/** A supplier that is flapping stays announced until it is steady, so the admins hear nothing of each turn. */
export function recovered(outage: Outage, now: number): Outage {
  return { ...outage, state: "up", changedAt: now, isAnnounced: outage.isFlapping, trialReference: null };
}

/** Makes a first send the one trial of each outage that is ready for it. Other orders then pass on again. */
export function trialWrites(
  shop: Shop,
  outages: readonly Outage[],
  { supplier, reference: trialReference }: { supplier: SupplierName; reference: string },
  network: Network,
): Write[] {
  return outages
    .filter((outage) => outage.state === "ready" && covers(outage, supplier, network))
    .flatMap((outage) => [
      outageWrite(shop, { ...outage, state: "trying", changedAt: shop.now(), trialReference }),
      ...jobWrites(shop, probeSupplierJob, [outage.supplier], probeEveryMs),
      ...jobWrites(shop, deliverWaitingJob, [null]),
    ]);
}

/** Optimistic lock: if the row has changed since it was read, a null version fails the transaction. */
export function outageWrite({ db }: Shop, outage: Outage): Write {
  const { version } = supplierOutages;
  return db
    .insert(supplierOutages)
    .values({ ...outage, version: outage.version + 1 })
    .onConflictDoUpdate({
      target: [supplierOutages.supplier, supplierOutages.scope],
      set: { ...outage, version: sql`iif(${version} = ${outage.version}, ${version} + 1, null)` },
    });
}
