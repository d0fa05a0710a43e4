// Keeps one incident open for each supplier whose charges need an admin, however many orders showed them.
import { sql } from "drizzle-orm";
import { commit, eventWrites, read, type Shop, type Write } from "#domain/kernel";
import {
  closeIncidentWrites,
  type Incident,
  incidentsChanged,
  incidentsMatching,
  incidentWrites,
} from "#domain/kernel/incidents";
import { defineJob, done, handle, selectedJobWrites } from "#domain/kernel/outbox";
import { chargeIncidentKinds } from "#values/incidents";
import { type ChargeReview, chargeReview, reviewReads } from "./charge-review";
import { bundleCharges } from "./tables";

/** So many sentences fit in an incident's detail. The supplier's page has them all. */
const maxListed = 6;

export const reviewChargesJob = defineJob("review_charges", { lane: "shop", isSingle: true });

/** Asks for a review after a change to costs, prices, routes or lists, unless nothing has been charged yet. */
export function reviewChargesWrites(shop: Shop): Write[] {
  return selectedJobWrites(
    shop,
    reviewChargesJob,
    sql`select 'shop' as subject from ${bundleCharges} limit 1`,
  );
}

export const reviewCharges = handle(reviewChargesJob, async (shop) => {
  const { db } = shop;
  const { open, ...rows } = await read(db, {
    ...reviewReads(db),
    open: incidentsMatching(db, { kinds: chargeIncidentKinds }),
  });
  const names = new Set([
    ...rows.charges.map(({ supplier }) => supplier),
    ...open.map(({ subject }) => subject),
  ]);
  const writes = [...names].flatMap((name) => {
    const review = chargeReview(shop, rows, name);
    const isAffected = review.differences.length > 0 || open.some(({ subject }) => subject === name);
    return isAffected ? chargeIncidentWrites(shop, review) : [];
  });
  await commit(db, writes);
  return done;
});

/** Opens, rewords or closes the supplier's incident to match the review. */
export function chargeIncidentWrites(
  shop: Shop,
  review: ChargeReview,
  actorId: string | null = null,
): Write[] {
  const incident = incidentOf(review);
  const subjects = [review.supplier];
  const others = chargeIncidentKinds.filter((kind) => kind !== incident?.kind);
  return [
    ...closeIncidentWrites(shop, others, subjects, actorId),
    ...incidentWrites(shop, incident ? [incident] : []),
    // A loss outlasts the update of its cost, and its alerts then say who made that.
    ...(incident && actorId
      ? eventWrites(shop, incidentsChanged, { actorId, subjects, kinds: [incident.kind] })
      : []),
  ];
}

function incidentOf({ supplier, differences }: ChargeReview): Incident | undefined {
  const [first] = differences;
  if (!first) return undefined;
  const sentences = differences.slice(0, maxListed).map(({ sentence }) => sentence);
  if (differences.length > maxListed) sentences.push(`And ${differences.length - maxListed} more.`);
  return {
    kind: first.isLoss ? "sold_at_loss" : "cost_differs",
    subject: supplier,
    detail: sentences.join(" "),
  };
}
