import { and, desc, eq } from "drizzle-orm";
import { packageListWrites, type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import { commit, eventWrites, read, type Shop, type Write, withRetries } from "#domain/kernel";
import { closeIncidentWrites, incidentsMatching, incidentWrites } from "#domain/kernel/incidents";
import { jobWrites } from "#domain/kernel/outbox";
import { isUnknown, lookUpOnceJob } from "../attempts/attempt";
import { deliverWaitingJob } from "../routes/dispatch-jobs";
import { routeStateReads } from "../routes/route-states";
import { attempts, supplierOutages } from "../tables";
import { describeOutages } from "./describe-outages";
import {
  isKeptOut,
  type Outage,
  outageWrite,
  probeEveryMs,
  probeSupplierJob,
  supplierRecovered,
} from "./outages";

/** Far more than an outage catches. Any others keep their own schedule of look-ups. */
const maxLookUpsAtOnce = 500;

/**
 * Changes a supplier's outages, with all that follows: its incident, its probe, the look-ups of its unknown
 * orders and the orders that now go elsewhere. `decide` gives the rows that change. This returns them all.
 */
export function changeOutages(
  shop: Shop,
  supplier: SupplierName,
  decide: (outages: Outage[]) => Outage[] | Promise<Outage[]>,
): Promise<Outage[]> {
  const { db } = shop;
  return withRetries(shop, async () => {
    const { open, ...rows } = await read(db, {
      ...routeStateReads(db),
      open: incidentsMatching(db, { kinds: ["supplier_down"], subject: supplier }),
    });
    const before = rows.outages.filter((outage) => outage.supplier === supplier);
    const changed = await decide(before);
    const after = [...changed, ...before.filter(({ scope }) => !changed.some((one) => one.scope === scope))];
    const others = rows.outages.filter((outage) => outage.supplier !== supplier);
    const detail = describeOutages(shop, { ...rows, outages: [...others, ...after] }, supplier);
    const has = (happened: (now: Outage, was: Outage | undefined) => boolean): boolean =>
      changed.some((now) =>
        happened(
          now,
          before.find(({ scope }) => scope === now.scope),
        ),
      );
    await commit(db, [
      ...changed.map((outage) => outageWrite(shop, outage)),
      ...(detail === open[0]?.detail ? [] : outageIncidentWrites(shop, supplier, detail)),
      ...(has(hasGoneDown) ? jobWrites(shop, probeSupplierJob, [supplier], probeEveryMs) : []),
      // A size that is not sold can fail just as an outage does. A fresh list sends such orders elsewhere.
      ...(has(hasGoneDown) ? packageListWrites(shop, supplier) : []),
      ...(has(hasMovedOrders) ? jobWrites(shop, deliverWaitingJob, [null]) : []),
      ...(has(isWorthAsking) ? await unknownLookUpWrites(shop, supplier) : trialResendWrites(shop, changed)),
      ...(has(isOver) && !detail ? eventWrites(shop, supplierRecovered, { supplier, at: shop.now() }) : []),
    ]);
    return after;
  });
}

/** After a change of route: an outage's incident says where each network's orders are going. */
export async function restateOutages(shop: Shop): Promise<void> {
  const announced = await shop.db
    .selectDistinct({ supplier: supplierOutages.supplier })
    .from(supplierOutages)
    .where(eq(supplierOutages.isAnnounced, true));
  for (const { supplier } of announced) await changeOutages(shop, supplier, () => []);
}

function hasGoneDown(now: Outage, was: Outage | undefined): boolean {
  return now.state === "down" && was?.state !== "down";
}

function hasMovedOrders(now: Outage, was: Outage | undefined): boolean {
  return isKeptOut(now) !== (was ? isKeptOut(was) : false);
}

/** It answers again, or may again be sent what a look-up does not find. */
function isWorthAsking(now: Outage, was: Outage | undefined): boolean {
  if (!was || was.state === "up") return false;
  return now.state === "up" || (now.isAnswering && !was.isAnswering);
}

function isOver(now: Outage): boolean {
  return now.state === "up" && !now.isAnnounced;
}

function outageIncidentWrites(shop: Shop, supplier: SupplierName, detail: string | undefined): Write[] {
  if (!detail) return closeIncidentWrites(shop, ["supplier_down"], [supplier]);
  return incidentWrites(shop, [{ kind: "supplier_down", subject: supplier, detail }]);
}

/** A resend is made by the look-up that does not find its attempt. */
function trialResendWrites(shop: Shop, changed: readonly Outage[]): Write[] {
  const chosen = changed.flatMap(({ supplier, state, trialReference: reference }) =>
    reference && state !== "trying" ? { supplier, reference } : [],
  );
  return jobWrites(shop, lookUpOnceJob, chosen);
}

async function unknownLookUpWrites(shop: Shop, supplier: SupplierName): Promise<Write[]> {
  if (!supplierOf(shop, supplier)?.lookUp) return [];
  const unknown = await shop.db
    .select({ supplier: attempts.supplier, reference: attempts.reference })
    .from(attempts)
    .where(and(eq(attempts.supplier, supplier), isUnknown))
    .orderBy(desc(attempts.createdAt))
    .limit(maxLookUpsAtOnce);
  return jobWrites(shop, lookUpOnceJob, unknown);
}
