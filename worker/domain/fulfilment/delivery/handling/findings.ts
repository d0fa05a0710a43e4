// A finding is what an admin has learnt from the supplier that holds an order.
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { among, auditWrite, eventWrites, read, type Shop, type Write } from "#domain/kernel";
import { changeOnce } from "#domain/kernel/idempotency";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { adminsOnly, handlesOrders, type User } from "#domain/people/accounts";
import {
  describeOrder,
  nameOrders,
  notifyBuyers,
  orders,
  ordersWhere,
  partitionMovable,
  type ShownMove,
  type Step,
  showOrders,
  soleBuyerId,
  stepWrites,
} from "#domain/selling/orders";
import { groupBy } from "#values/group-by";
import { shownStatus } from "#values/outcomes";
import { ok, type Refusal, type Result, refuse, type Skipped } from "#values/result";
import { isOpen } from "#values/statuses";
import {
  type Attempt,
  type AttemptContext,
  attemptsWhere,
  endAttemptsWrites,
  holdsOrder,
  isInFlight,
  otherOutstandingAmong,
} from "../attempts/attempt";
import { withOrderSupplier } from "../attempts/order-supplier";
import { reportRecorded } from "../attempts/record-report";
import { pickUpWaiting } from "../routes/dispatch";
import { orderRouteWrites, rejoinRouteWrites } from "../routes/waiting";
import { parseChosen } from "./chosen";

/** With `send_again` and `not_bought` nothing was bought. The order then follows its route, or waits for an admin. */
export type Finding = "delivered" | "send_again" | "not_bought";

type Held = Omit<AttemptContext, "lastReport">;
type Plan = { held: Held[]; skipped: Skipped[] };

const alreadyRecorded = {
  delivered: refuse("wrong_status", "This is already recorded as delivered."),
  not_bought: refuse("wrong_status", "This is already recorded as not bought."),
};

/** Names an attempt as it now stands, such as `K7Q2M9XA4B-1.2u`. It changes with a resend or an acceptance. */
export function versionOf({
  reference,
  sends,
  state,
}: Pick<Attempt, "reference" | "sends" | "state">): string {
  return `${reference}.${sends}${state.charAt(0)}`;
}

/**
 * Records one finding for many orders, in one transaction. `seen` holds the `versionOf` each attempt that the
 * admin saw, so that a stale form settles neither a later attempt nor one that has been sent again.
 */
export async function recordFindings(
  shop: Shop,
  admin: User,
  seen: readonly string[],
  finding: Finding,
  idempotencyKey?: string,
): Promise<Result<ShownMove>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const versions = parseChosen(seen);
  if (!versions.ok) return versions;
  const content = ["record_findings", versions.value, finding];
  const done = await changeOnce(shop, { actorId: admin.id, idempotencyKey, content }, async () => {
    const { held, skipped } = await planFindings(shop, versions.value);
    const settled = held.map(({ order }) => order.reference);
    return ok({ writes: findingWrites(shop, admin, held, finding), receipt: { settled, skipped } });
  });
  if (!done.ok) return done;
  const moved = await ordersWhere(shop.db, among(orders.reference, done.value.settled));
  await notifyBuyers(shop, moved);
  if (finding === "send_again") await pickUpWaiting(shop);
  return ok({ moved: showOrders(admin, moved), skipped: done.value.skipped });
}

/** As `recordFindings` for one attempt. A repeat succeeds, and changes nothing. */
export async function recordFinding(
  shop: Shop,
  admin: User,
  seen: string,
  finding: Finding,
): Promise<Result<null>> {
  const recorded = await recordFindings(shop, admin, [seen], finding);
  if (!recorded.ok) return recorded;
  const refusal = recorded.value.skipped[0]?.refusal;
  return refusal && refusal.message !== alreadyRecorded[stateAfter(finding)].message ? refusal : ok(null);
}

/** What `recordFindings` would do now: the versions that it would settle, and why it would skip the others. */
export async function previewFindings(
  shop: Shop,
  admin: User,
  seen: readonly string[],
): Promise<Result<{ versions: string[]; skipped: Skipped[] }>> {
  if (!handlesOrders(admin)) return adminsOnly;
  const versions = parseChosen(seen);
  if (!versions.ok) return versions;
  const { held, skipped } = await planFindings(shop, versions.value);
  return ok({ versions: held.map(({ attempt }) => versionOf(attempt)), skipped });
}

async function planFindings(shop: Shop, versions: readonly string[]): Promise<Plan> {
  const { db } = shop;
  const versionByOrder = new Map(versions.map((version) => [version.replace(/-.*/s, ""), version]));
  const references = [...versionByOrder.keys()];
  const where = among(orders.reference, references);
  const { found, tried } = await read(db, { found: ordersWhere(db, where), tried: attemptsWhere(db, where) });
  const triedByOrder = groupBy(tried, ({ orderReference }) => orderReference);
  const held: Held[] = [];
  const { skipped } = partitionMovable(references, found, (order): Refusal | undefined => {
    const version = versionByOrder.get(order.reference) ?? "";
    const own = triedByOrder.get(order.reference) ?? [];
    const attempt = own.find(({ reference }) => reference === version.split(".")[0]);
    if (attempt?.state === "delivered" || attempt?.state === "not_bought")
      return alreadyRecorded[attempt.state];
    if (!isOpen(order.status)) return refuse("wrong_status", `This order is already ${shownStatus(order)}.`);
    if (!attempt || !holdsOrder({ attempt, order })) {
      return refuse("wrong_status", "This order is no longer with that supplier. Check its attempts.");
    }
    const refusal = refuseUnsettled(shop, attempt, version);
    if (!refusal) held.push({ attempt, order, otherOutstanding: otherOutstandingAmong(own, attempt) });
    return refusal;
  });
  return { held, skipped };
}

/** Refuses an attempt of which the supplier's answer may be out of date. */
function refuseUnsettled({ now }: Shop, attempt: Attempt, version: string): Refusal | undefined {
  // A form drawn by an earlier release names only the attempt.
  if (version !== versionOf(attempt) && version !== attempt.reference) {
    const change = attempt.state === "accepted" ? "The supplier has accepted this" : "This was sent again";
    return refuse("may_still_deliver", `${change} since you saw it, so it may still be delivered.`);
  }
  return isInFlight(attempt, now())
    ? refuse("may_still_deliver", "This order was sent a moment ago. Wait a minute, then check again.")
    : undefined;
}

function findingWrites(shop: Shop, admin: User, held: readonly Held[], finding: Finding): Write[] {
  if (held.length === 0) return [];
  const state = stateAfter(finding);
  const words = state === "delivered" ? "delivered" : "not bought";
  const report = {
    source: "admin",
    outcome: state,
    reply: `${admin.username} found that it was ${words}.`,
  } as const;
  const steps = held.flatMap((one) =>
    withOrderSupplier(shop, { ...one, lastReport: undefined }, { state }, stepsOf(shop, one, finding)),
  );
  const settled = held.map(({ order }) => order);
  const suppliers = new Set(held.map(({ attempt }) => supplierLabel(shop, attempt.supplier)));
  const sequel = finding === "send_again" ? ", to be sent again" : "";
  const action = `found ${nameOrders(settled)} ${words} at ${[...suppliers].join(" and ")}${sequel}`;
  return [
    ...endAttemptsWrites(
      shop,
      held.map(({ attempt }) => attempt),
      report,
      state,
    ),
    ...stepWrites(shop, admin.id, steps),
    ...releaseWrites(shop, held, finding, report.reply),
    ...eventWrites(
      shop,
      reportRecorded,
      ...held.map(({ attempt, order }) => ({ attempt, order, report, state })),
    ),
    auditWrite(shop, admin.id, action, soleBuyerId(settled)),
  ];
}

function stepsOf(shop: Shop, { attempt, order, otherOutstanding }: Held, finding: Finding): Step[] {
  if (finding === "delivered") {
    const completion: Step = { order, kind: "completed", change: { status: "completed" } };
    if (order.status !== "pending") return [completion];
    return [{ order, kind: "processing", change: { status: "processing" } }, completion];
  }
  const note = `Not bought from ${supplierLabel(shop, attempt.supplier)}.`;
  if (!otherOutstanding)
    return [{ order, kind: "handed_over", change: { holderKind: null, holderId: null }, note }];
  // With no holder, the order could be sent again or refunded while the other attempt may deliver.
  const still = `${note} Still with ${supplierLabel(shop, otherOutstanding.supplier)}.`;
  return [{ order, kind: "handed_over", change: { holderId: otherOutstanding.reference }, note: still }];
}

/** Where the orders that were not bought go next. */
function releaseWrites(shop: Shop, held: readonly Held[], finding: Finding, reply: string): Write[] {
  if (finding === "delivered") return [];
  const freed = held.filter(({ otherOutstanding }) => !otherOutstanding);
  const freedOrders = freed.map(({ order }) => order);
  const handedBack = held.flatMap(({ order, otherOutstanding }) => (otherOutstanding ? order.reference : []));
  const closing = closeIncidentWrites(shop, ["accepted_unexpectedly"], handedBack);
  if (finding === "send_again") return [...closing, ...rejoinRouteWrites(shop, freedOrders)];
  const refusals = freed.map(({ attempt, order }) => ({
    kind: "supplier_refused" as const,
    subject: order.reference,
    detail: `${describeOrder(order)}. ${supplierLabel(shop, attempt.supplier)}: ${reply}`,
  }));
  return [...closing, ...orderRouteWrites(freedOrders, null), ...incidentWrites(shop, refusals)];
}

function stateAfter(finding: Finding): "delivered" | "not_bought" {
  return finding === "delivered" ? "delivered" : "not_bought";
}
