import { and, count, eq, gt, type SQL, sql } from "drizzle-orm";
import { type Database, eventWrites, newReference, type RowsOf, read, type Shop } from "#domain/kernel";
import { jobWrites } from "#domain/kernel/outbox";
import {
  earningsNews,
  earningsSettings,
  earningsWrites,
  releaseDue,
  toEarnings,
} from "#domain/money/earnings";
import { type Change, defineCommand, runCommand } from "#domain/money/wallet";
import { confirmPassword, notWithKey, type User, wrongPassword } from "#domain/people/accounts";
import { only } from "#values/assert";
import { dayMs } from "#values/dates";
import { formatCedis, parseCedis } from "#values/money";
import { afa, type DataNetwork, findNetwork } from "#values/networks";
import { networkOfPrefix, parsePhone } from "#values/phone";
import { allOk, invalid, mapOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { payoutTransfer } from "./change-payout";
import { payoutRequested } from "./events";
import { lookUpPayeeJob } from "./jobs";
import { findObstacle, obstacleReads } from "./obstacles";
import { type OwnPayout, type Payout, payoutByReference, toOwnPayout } from "./payout";
import { payoutEvents, payouts } from "./tables";

export interface TypedPayout {
  /** In cedis. */
  amount: string | number;
  phone: string;
  /** For a ported number. Without it, the network is the one that the number's prefix names. */
  network?: string | undefined;
}

export type PayoutDraft = Pick<Payout, "amountPesewas" | "phone" | "network">;

/** More than an agent needs, and few enough that one agent cannot bury the admins' list. */
export const maxPendingPayouts = 10;
/** Each request alerts the admins and costs a look-up, also when it is cancelled at once. */
export const maxPayoutsInDay = 20;

/** Takes the amount from the agent's available earnings now, and puts the payout before the admins. */
export async function requestPayout(
  shop: Shop,
  agent: User,
  request: TypedPayout & { password: string; idempotencyKey?: string | undefined },
): Promise<Result<OwnPayout>> {
  const draft = parsePayout(agent, request);
  if (!draft.ok) return draft;
  if (request.password === "") return invalid("password", "Enter your password.");
  const confirmed = await confirmPassword(shop, agent, request.password);
  if (confirmed === wrongPassword) return invalid("password", "That is not your password.");
  if (!confirmed.ok) return confirmed;

  await releaseDue(shop, agent.id);
  const done = await runCommand(shop, requestPayoutCommand, {
    userId: agent.id,
    actorId: agent.id,
    input: { ...draft.value, since: shop.now() - dayMs },
    content: draft.value,
    idempotencyKey: request.idempotencyKey,
  });
  return mapOk(done, (after) => toOwnPayout(only(after.payouts, "the payout")));
}

/** What a request would ask for, or why it would be refused. It changes nothing. */
export async function previewPayout(
  shop: Shop,
  agent: User,
  typed: TypedPayout,
): Promise<Result<PayoutDraft>> {
  const draft = parsePayout(agent, typed);
  if (!draft.ok) return draft;
  const now = shop.now();
  const facts = await read(shop.db, requestReads(shop.db, agent.id, now - dayMs, now));
  return refuseRequest(shop, draft.value, facts) ?? draft;
}

function parsePayout(agent: User, typed: TypedPayout): Result<PayoutDraft> {
  if (agent.viaKey) return notWithKey;
  const parsed = allOk({ amountPesewas: parseCedis(typed.amount), phone: parsePhone(typed.phone) });
  if (!parsed.ok) return parsed;
  return mapOk(parseNetwork(parsed.value.phone, typed.network), (network) => ({ ...parsed.value, network }));
}

function parseNetwork(phone: string, typed = ""): Result<DataNetwork> {
  const network = typed.trim() === "" ? networkOfPrefix(phone) : findNetwork(typed);
  return network && network !== afa
    ? ok(network)
    : invalid("network", "Say which network this number is on: MTN, Telecel or AirtelTigo.");
}

/** `since` is when the day began that the daily limit counts. */
type Input = PayoutDraft & { since: number };
type Receipt = { reference: string };

export const requestPayoutCommand = defineCommand({
  kind: "request_payout",
  reads: (db, { since }: Input, ownerId) => requestReads(db, ownerId, since),
  decide(
    shop,
    { owner: { id: userId }, actorId, input: { since, ...draft } },
    facts,
  ): Result<Change<Receipt>> {
    const refusal = refuseRequest(shop, draft, facts);
    if (refusal) return refusal;
    const { db } = shop;
    const reference = newReference(shop.random);
    const transfers = [payoutTransfer("payout_request", { ...draft, reference })];
    const first = { status: "pending", createdAt: shop.now() } as const;
    const room = sql`min(${maxPendingPayouts} - ${db.$count(payouts, pendingOf(userId))},
      ${maxPayoutsInDay} - ${db.$count(payouts, askedSince(userId, since))}) - 1`;
    const writes = [
      ...earningsWrites(shop, userId, transfers),
      db.insert(payouts).values({ ...draft, ...first, reference, userId, lastEventNumber: 1, room }),
      db
        .insert(payoutEvents)
        .values({ ...first, payoutReference: reference, number: 1, detail: "Asked for.", actorId }),
      ...jobWrites(shop, lookUpPayeeJob, [reference]),
      ...eventWrites(shop, payoutRequested, reference),
    ];
    return ok({ transfers, writes, receipt: { reference } });
  },
  readBack: (db, { reference }: Receipt) => ({ payouts: payoutByReference(db, reference) }),
  news: (after) => earningsNews.of(after.payouts.map(({ userId }) => userId)),
});

function requestReads(db: Database, userId: string, since: number, now?: number) {
  const countOf = (where: SQL | undefined) =>
    db
      .select({ size: count().as("size") })
      .from(payouts)
      .where(where);
  return {
    ...obstacleReads(db, userId, now),
    limits: earningsSettings.query(db),
    pendingPayouts: countOf(pendingOf(userId)),
    recentPayouts: countOf(askedSince(userId, since)),
  };
}

function pendingOf(userId: string): SQL | undefined {
  return and(eq(payouts.status, "pending"), eq(payouts.userId, userId));
}

function askedSince(userId: string, since: number): SQL | undefined {
  return and(eq(payouts.userId, userId), gt(payouts.createdAt, since));
}

function refuseRequest(
  shop: Shop,
  { amountPesewas }: PayoutDraft,
  facts: RowsOf<ReturnType<typeof requestReads>>,
): Refusal | null {
  const obstacle = findObstacle(facts, shop.now(), "agent");
  if (obstacle) return obstacle;
  const { minPayoutPesewas } = earningsSettings.from(facts.limits);
  if (amountPesewas < minPayoutPesewas) {
    return invalid("amount", `The smallest payout is ${formatCedis(minPayoutPesewas)}.`);
  }
  const { availablePesewas } = toEarnings(facts);
  if (amountPesewas > availablePesewas) {
    return refuse(
      "insufficient_balance",
      `You have only ${formatCedis(availablePesewas)} available.`,
      "amount",
    );
  }
  if (only(facts.pendingPayouts, "the count").size >= maxPendingPayouts) {
    const message = `You already have ${maxPendingPayouts} payouts waiting, which is the most. Cancel one, or wait until one is decided.`;
    return refuse("too_many_pending", message);
  }
  if (only(facts.recentPayouts, "the count").size >= maxPayoutsInDay) {
    const message = `You have asked for ${maxPayoutsInDay} payouts in the last 24 hours, which is the most. Try again tomorrow.`;
    return refuse("too_many_attempts", message);
  }
  return null;
}
