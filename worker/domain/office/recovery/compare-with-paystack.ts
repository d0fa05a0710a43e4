import { and, count, desc, eq, inArray, lte, type SQL, sql } from "drizzle-orm";
import { among, commit, insertRows, isOtherKey, type Read, type Shop, type Write } from "#domain/kernel";
import {
  type GatewayTransfer,
  type Payout,
  payoutReferenceOf,
  reconcilePayout,
  transferPort,
} from "#domain/money/payouts";
import type { User } from "#domain/people/accounts";
import { askAbout, type ListedRefund, paymentPort, reconcileRefunds } from "#domain/selling/checkout";
import { payouts } from "#tables/money/payouts";
import { payments } from "#tables/selling/checkout";
import { only } from "#values/assert";
import { sumOf } from "#values/money";
import { isOpenPayout } from "#values/payouts";
import { ok, type Result, refuse } from "#values/result";
import { plural } from "#values/text";
import { type Finding, findingWrite, isUnsettled, reconciliation, refuseUnlessReconciling } from "./findings";
import { restoreFindings } from "./tables";

/** Each takes a call to Paystack or several to the database, and the admin is waiting. */
export const checksAtOnce = 25;

export interface Comparison {
  /** How many differences need an admin. */
  unsettled: number;
  /** How many records are left for the next comparison. */
  unchecked: number;
  /** Why Paystack's answer is not complete, or empty. */
  problem: string;
}

/**
 * Sets Paystack's transfers and refunds since the backup beside the books. What Paystack proves about a
 * payout or a refund that the books have is settled at once, and the rest is kept for an admin.
 */
export async function compareWithPaystack(shop: Shop, admin: User): Promise<Result<Comparison>> {
  const refusal = await refuseUnlessReconciling(shop, admin);
  if (refusal) return refusal;
  const { db } = shop;
  const { since } = await reconciliation.load(db);
  const [transfers, refunds] = await Promise.all([
    transferPort.of(shop)?.listSince(since),
    paymentPort.of(shop)?.listRefundsSince(since),
  ]);
  const listed = refunds?.outcome === "listed" ? refunds.refunds : null;
  await commit(db, [
    openPayoutsWrite,
    ...(await transferWrites(shop, transfers?.outcome === "listed" ? transfers.transfers : [])),
    ...(await refundWrites(shop, listed ?? [])),
  ]);
  const problems = [
    transfers ? "" : "Paystack is not connected.",
    transfers?.outcome === "unknown" ? `Paystack did not list its transfers. ${transfers.reply}` : "",
    refunds?.outcome === "unknown" ? `Paystack did not list its refunds. ${refunds.reply}` : "",
    await checkSome(shop, listed),
    await checkAccount(shop, since),
    await checkUnseenPayouts(shop),
  ];
  const problem = problems.find((one) => one !== "") ?? "";
  const countOf = (where: SQL | undefined): Read<{ size: number }[]> =>
    db
      .select({ size: count().as("size") })
      .from(restoreFindings)
      .where(where);
  const left = await commit(db, [reconciliation.change(db, { askedAt: shop.now(), problem })], {
    unsettled: countOf(isUnsettled),
    unchecked: countOf(eq(restoreFindings.state, "unchecked")),
  });
  return ok({
    unsettled: only(left.unsettled, "the count").size,
    unchecked: only(left.unchecked, "the count").size,
    problem,
  });
}

/** Another account's lists would be empty, and seem to agree. The backup's last payment shows whose these are. */
async function checkAccount(shop: Shop, since: number): Promise<string> {
  const [last] = await shop.db
    .select({ reference: payments.reference, keyId: payments.keyId })
    .from(payments)
    .where(and(eq(payments.status, "paid"), lte(payments.createdAt, since)))
    .orderBy(desc(payments.createdAt))
    .limit(1);
  if (!last || !isOtherKey(paymentPort.keyOf(shop), last.keyId)) return "";
  const answer = await askAbout(shop, last);
  return typeof answer === "object" && "amount" in answer
    ? ""
    : "The backup was made under another Paystack key, and this one does not show that account. Put that key back, or compare that account's dashboard with this page.";
}

/** Each has an incident of its own, which an admin can settle only once money moves again. */
async function checkUnseenPayouts({ db }: Shop): Promise<string> {
  const size = await db.$count(
    payouts,
    and(inArray(payouts.status, ["sending", "awaiting_code"]), eq(payouts.isUnseen, true)),
  );
  return size === 0
    ? ""
    : `The shop cannot see ${plural(size, "payout")} that it sent under another Paystack key. Put that key back, or compare that account's dashboard with this page.`;
}

/** Paystack's list may leave out some statuses, so each open payout is looked up by its own reference. */
const openPayoutsWrite: Write = sql`insert into ${restoreFindings} (kind, reference, state, amount_pesewas, phone)
  select 'payout', reference, 'unchecked', amount_pesewas, phone from ${payouts}
  where status in ('pending', 'sending', 'awaiting_code') on conflict do nothing`;

async function transferWrites({ db }: Shop, transfers: GatewayTransfer[]): Promise<Write[]> {
  const own = new Map(transfers.map((transfer) => [payoutReferenceOf(transfer.reference), transfer]));
  const references = [...own.keys()].filter((reference) => reference !== null);
  const rows = await db
    .select({ reference: payouts.reference, status: payouts.status, isByHand: payouts.isByHand })
    .from(payouts)
    .where(among(payouts.reference, references));
  const known = new Map(rows.map((payout) => [payout.reference, payout]));
  const findings = [...own].flatMap(([reference, transfer]): Finding[] => {
    if (reference === null) return [];
    const state = stateOfTransfer(transfer, known.get(reference));
    const { amount: amountPesewas, recipient, createdAt: sentAt } = transfer;
    return [{ kind: "payout", reference, state, amountPesewas, phone: recipient?.phone ?? null, sentAt }];
  });
  // A transfer that was missing may have failed since the last comparison.
  const onConflict = "on conflict do update set state = excluded.state where state = 'missing'";
  return insertRows(restoreFindings, findings, onConflict);
}

function stateOfTransfer(
  { status }: GatewayTransfer,
  payout: Pick<Payout, "status" | "isByHand"> | undefined,
): Finding["state"] {
  const hasFailed = status === "failed" || status === "reversed";
  if (!payout) return hasFailed ? "agrees" : "missing";
  const isBookedAsSent = payout.status === "paid" && !payout.isByHand;
  return isOpenPayout(payout.status) || isBookedAsSent === hasFailed ? "unchecked" : "agrees";
}

async function refundWrites({ db }: Shop, refunds: ListedRefund[]): Promise<Write[]> {
  const byPayment = new Map<string, ListedRefund[]>();
  for (const refund of refunds.filter(({ status }) => status !== "failed"))
    byPayment.set(refund.paymentReference, [...(byPayment.get(refund.paymentReference) ?? []), refund]);
  const rows = await db
    .select({ reference: payments.reference })
    .from(payments)
    .where(among(payments.reference, [...byPayment.keys()]));
  const known = new Set(rows.map(({ reference }) => reference));
  const findings = [...byPayment].map(
    ([reference, own]): Finding => ({
      kind: "refund",
      reference,
      state: known.has(reference) ? "unchecked" : "missing",
      amountPesewas: sumOf(own, ({ amount }) => amount),
      phone: null,
      sentAt: own.at(-1)?.createdAt ?? null,
    }),
  );
  return insertRows(restoreFindings, findings, "on conflict do nothing");
}

/** A difference is checked again, since an admin may have mended it. Returns why it stopped short, if it did. */
async function checkSome(shop: Shop, refunds: ListedRefund[] | null): Promise<string> {
  const { db } = shop;
  const { kind, state } = restoreFindings;
  const due = await db
    .select()
    .from(restoreFindings)
    .where(and(inArray(state, ["unchecked", "differs"]), refunds ? undefined : eq(kind, "payout")))
    .orderBy(sql`${state} = 'differs'`, kind)
    .limit(checksAtOnce);
  for (const finding of due) {
    const checked = await (finding.kind === "payout"
      ? checkPayout(shop, finding)
      : checkRefunds(shop, finding, refunds ?? []));
    if (!checked.ok) return checked.message;
    await commit(db, [findingWrite(shop, finding, checked.value)]);
  }
  return "";
}

async function checkPayout(shop: Shop, { reference }: Finding): Promise<Result<Finding["state"]>> {
  const gateway = transferPort.of(shop);
  if (!gateway) return refuse("no_transfers", "Paystack is not connected.");
  const { answer } = await reconcilePayout(shop, gateway, reference);
  if (answer.outcome === "unknown")
    return refuse("transfers_unavailable", `Paystack did not answer about a payout. ${answer.reply}`);
  return ok(answer.outcome === "found" ? "settled" : "agrees");
}

function checkRefunds(
  shop: Shop,
  { reference }: Finding,
  refunds: ListedRefund[],
): Promise<Result<Finding["state"]>> {
  const own = refunds
    .filter(({ paymentReference }) => paymentReference === reference)
    .map(({ paymentReference: _reference, createdAt: _at, ...report }) => report);
  return reconcileRefunds(shop, reference, own);
}
