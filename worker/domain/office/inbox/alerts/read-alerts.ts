import { and, count, eq, max, not, type SQL, sql, sum } from "drizzle-orm";
import { type ChargeReview, readChargeReviews } from "#domain/fulfilment/costs";
import { canGiveBack, isByHand } from "#domain/fulfilment/delivery";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import { among, read, type Shop } from "#domain/kernel";
import { canTransfer, type Payout, payoutsWhere } from "#domain/money/payouts";
import {
  messagesWhere,
  type ReversalDetails,
  readReversalDetails,
  reversal,
  reversalIdOf,
  type StoredMessage,
  showTopUp,
  type TopUp,
  topUps,
  topUpsWhere,
} from "#domain/money/top-ups";
import { isAdmin, type User, users } from "#domain/people/accounts";
import {
  isCancelled,
  isTaken,
  orders,
  ordersWhere,
  type ShownOrder,
  showOrders,
} from "#domain/selling/orders";
import { type ListedProblem, problemsWhere } from "#domain/selling/problems";
import { incidents } from "#tables/kernel/incidents";
import { jobs } from "#tables/kernel/outbox";
import { payouts } from "#tables/money/payouts";
import { momoMessages } from "#tables/money/top-ups/momo";
import { problems } from "#tables/selling/problems";
import { type IncidentKind, incidentKindNames, incidentKinds, isAboutCharges } from "#values/incidents";
import { afa } from "#values/networks";
import { isOpenPayout } from "#values/payouts";
import { isOpen, type OrderStatus } from "#values/statuses";
import { type alerts, supportMessages } from "../tables";
import { alertKinds } from "./kinds";

export type AlertRow = typeof alerts.$inferSelect;
export type SupportLetter = { sender: string; text: string };

/** An alert with the present facts of its subject. `actor` is the admin who last acted on that. */
export type Alert = { id: number; subject: string; actor: string | null } & Facts;

type Facts = { isSettled: boolean } & (
  | { about: "incident"; kind: IncidentKind; label: string | undefined; detail: string | undefined }
  /** An incident too, but one that can be settled from the chat. */
  | { about: "reversal"; kind: IncidentKind; details: ReversalDetails }
  /** A supplier that was down is back. */
  | { about: "recovery"; supplierLabel: string }
  | { about: "charges"; kind: IncidentKind; review: ChargeReview }
  | { about: "top_up"; topUp: TopUp }
  | { about: "payout"; payout: Payout; canTransfer: boolean }
  | { about: "momo"; message: StoredMessage }
  | { about: "problem"; problem: ListedProblem }
  | { about: "support"; letter: SupportLetter }
  /** The dead jobs of one kind, with the problem of the last to die. */
  | { about: "failure"; size: number; problem: string | undefined }
  | {
      about: "lot";
      /** Some of the lot's orders that are for a person, open ones first. Empty once a supplier has them all. */
      listed: ShownOrder[];
      tallies: { status: OrderStatus; isCancelled: boolean; isTaken: boolean; size: number }[];
      /** Those that an admin has taken and could give back. `version` grows whenever one of them changes. */
      taken: { size: number; version: number } | undefined;
      /** What the supplier said of the first of them that it refused. */
      refusal: string | undefined;
      /** Why no supplier was sent the first of them that none could take. */
      obstacles: string | undefined;
    }
);

/** More messages than this in a minute would bury a chat, so the rest become a digest. */
export const maxMessagesInMinute = 3;
/** As many orders as one message can name. */
const maxOrdersListed = 50;
/** Each takes four queries. Any more in one digest are shown as plain incidents. */
const maxReversals = 10;

/** Matches the orders that an admin has taken, or that no supplier is going to take. */
export function needsPerson(shop: Shop): SQL {
  return sql`(${orders.holderKind} = 'person' or (${orders.holderKind} is null and ${isByHand(shop)}))`;
}

/** Reads the facts of any number of alerts at once, leaving out what the viewer may not see. */
export async function readAlerts(shop: Shop, viewer: User, all: readonly AlertRow[]): Promise<Alert[]> {
  const rows = all.filter(({ kind }) => alertKinds[kind].isFor(viewer));
  const { db } = shop;
  const subjects = rows.map(({ subject }) => subject);
  const actorIds = rows.flatMap(({ actorId }) => actorId ?? []);
  const inLots = and(among(orders.lot, subjects), needsPerson(shop));
  // So many alerts make a digest, which only counts a lot's orders.
  const perLot = rows.length > maxMessagesInMinute ? 1 : maxOrdersListed;
  const place = sql`row_number() over (partition by lot order by status not in ('pending', 'processing'), id)`;
  const listedIds = sql`select id from (select id, ${place} as place from ${orders} where ${inLots}) where place <= ${perLot}`;
  const listedReferences = sql`select ${orders.reference} from ${orders} where ${orders.id} in (${listedIds})`;
  const staffKinds = incidentKindNames.filter((kind) => incidentKinds[kind].isForStaff);
  const hidesDetail = isAdmin(viewer) ? sql`false` : not(among(incidents.kind, staffKinds));
  const found = await read(db, {
    topUps: topUpsWhere(db, among(topUps.reference, subjects)),
    payouts: payoutsWhere(db, among(payouts.reference, subjects)),
    listed: ordersWhere(db, sql`${orders.id} in (${listedIds})`),
    tallies: db
      .select({ lot: orders.lot, status: orders.status, isCancelled, isTaken, size: count().as("size") })
      .from(orders)
      .where(inLots)
      .groupBy(orders.lot, orders.status, isCancelled),
    taken: db
      .select({
        lot: orders.lot,
        size: count().as("size"),
        version: sum(orders.lastEventNumber).mapWith(Number).as("version"),
      })
      .from(orders)
      .where(and(among(orders.lot, subjects), canGiveBack(shop)))
      .groupBy(orders.lot),
    incidents: db
      .select({
        kind: incidents.kind,
        subject: incidents.subject,
        // An AFA order's detail has the person's number, and a supplier's reply may quote their card.
        // It may also quote a cost or a balance, which staff must not see.
        detail: sql<string>`iif(${orders.network} = ${afa} or ${hidesDetail}, 'The details are on the web.', ${incidents.detail})`,
      })
      .from(incidents)
      .leftJoin(orders, eq(orders.reference, incidents.subject))
      .where(sql`${among(incidents.subject, subjects)} or ${incidents.subject} in (${listedReferences})`),
    payments: messagesWhere(db, among(momoMessages.fingerprint, subjects), subjects.length),
    failures: db
      // SQLite takes `problem` from the row that has the maximum.
      .select({ kind: jobs.kind, size: count(), problem: jobs.problem, diedAt: max(jobs.runAt) })
      .from(jobs)
      .where(and(eq(jobs.status, "dead"), among(jobs.kind, subjects)))
      .groupBy(jobs.kind),
    problems: problemsWhere(db, among(problems.id, subjects)),
    letters: db.select().from(supportMessages).where(among(supportMessages.id, subjects)),
    actors: db.select({ id: users.id, name: users.username }).from(users).where(among(users.id, actorIds)),
  });
  const reversalIds = rows.flatMap((row) => reversalIdOf(row.incidentKind, row.subject) ?? []);
  const reversals =
    reversalIds.length > 0
      ? await readReversalDetails(db, among(reversal.id, reversalIds), maxReversals)
      : [];
  const charged = rows.flatMap((row) => (isAboutCharges(row.incidentKind) ? row.subject : []));
  const reviews = await readChargeReviews(shop, charged);
  const detailOf = (kind: IncidentKind, subject: string): string | undefined =>
    found.incidents.find((one) => one.kind === kind && one.subject === subject)?.detail;

  /** Undefined when the subject no longer exists. */
  function factsOf({ kind, subject, incidentKind }: AlertRow): Facts | undefined {
    if (incidentKind) {
      const detail = detailOf(incidentKind, subject);
      const details = reversals.find(({ id }) => id === reversalIdOf(incidentKind, subject));
      const common = { kind: incidentKind, isSettled: detail === undefined };
      const review = isAboutCharges(incidentKind) && reviews.find((one) => one.supplier === subject);
      if (review) return { ...common, about: "charges", review };
      const label =
        incidentKinds[incidentKind].about === "supplier" ? supplierLabel(shop, subject) : undefined;
      return details
        ? { ...common, about: "reversal", details }
        : { ...common, about: "incident", label, detail };
    }
    // Every other alert of this kind is an incident's. It stays open, since a settled alert is never sent.
    if (kind === "attention") {
      return {
        about: "recovery",
        supplierLabel: supplierLabel(shop, subject.replace(/\/\d+$/, "")),
        isSettled: false,
      };
    }
    if (kind === "top_up") {
      const topUp = found.topUps.find(({ reference }) => reference === subject);
      return topUp && { about: kind, topUp: showTopUp(viewer, topUp), isSettled: topUp.status !== "pending" };
    }
    if (kind === "payout") {
      const payout = found.payouts.find(({ reference }) => reference === subject);
      // It stays open during a transfer, which may be refused and need an admin again.
      return (
        payout && {
          about: kind,
          payout,
          canTransfer: canTransfer(shop),
          isSettled: !isOpenPayout(payout.status),
        }
      );
    }
    if (kind === "momo") {
      const message = found.payments.find(({ fingerprint }) => fingerprint === subject);
      return message && { about: kind, message, isSettled: message.reason === null };
    }
    if (kind === "problem") {
      const problem = found.problems.find(({ id }) => id === subject);
      return problem && { about: kind, problem, isSettled: problem.status !== "open" };
    }
    if (kind === "support") {
      const row = found.letters.find(({ id }) => id === subject);
      return (
        row && { about: kind, letter: JSON.parse(shop.vault.open(row.sealed)), isSettled: row.isAnswered }
      );
    }
    if (kind === "failure") {
      const { size = 0, problem } = found.failures.find((dead) => dead.kind === subject) ?? {};
      return { about: kind, size, problem, isSettled: size === 0 };
    }
    const listed = found.listed.filter(({ lot }) => lot === subject);
    listed.sort((a, b) => Number(isOpen(b.status)) - Number(isOpen(a.status)));
    const tallies = found.tallies.filter(({ lot }) => lot === subject);
    const taken = found.taken.find(({ lot }) => lot === subject);
    const isSettled = !tallies.some(({ status }) => isOpen(status));
    const firstOf = (cause: IncidentKind): string | undefined =>
      listed.map(({ reference }) => detailOf(cause, reference)).find(Boolean);
    const [refusal, obstacles] = [firstOf("supplier_refused"), firstOf("no_supplier")];
    return {
      about: "lot",
      listed: showOrders(viewer, listed),
      tallies,
      taken,
      refusal,
      obstacles,
      isSettled,
    };
  }

  return rows.flatMap((row) => {
    const facts = factsOf(row);
    const actor = found.actors.find(({ id }) => id === row.actorId)?.name ?? null;
    return facts ? { id: row.id, subject: row.subject, actor, ...facts } : [];
  });
}
