import { and, eq, gte, isNull, not, sql } from "drizzle-orm";
import { audit } from "#domain/kernel/audit/record";
import { among } from "#domain/kernel/database/rows";
import type { Write } from "#domain/kernel/database/transaction";
import { hasIncident } from "#domain/kernel/incidents/incident";
import type { Shop } from "#domain/kernel/shop";
import { openTopUp } from "#domain/money/top-ups/codes";
import { creditTopUp } from "#domain/money/top-ups/conclude";
import { pendingOf } from "#domain/money/top-ups/pending";
import { topUps } from "#domain/money/top-ups/tables";
import { type TopUp, topUpByReference, topUpsWhere } from "#domain/money/top-ups/top-up";
import { versionOf } from "#domain/money/top-ups/version";
import { type Change, defineCommand } from "#domain/money/wallet/command";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { approvalWindowMs, type Clues, type Evidence, evidenceFor } from "./evidence";
import { earlierCredit, judge } from "./judge";
import { alreadySettled, isPayment, type Payment, recordOutcome } from "./message";
import { beingReversed, forbidsCredit } from "./reversals/reversal";
import { momoSettings } from "./settings";
import { momoDays, momoMessages } from "./tables";
import { closeTwins } from "./twins";

type Receipt = { reference: string; twins: string[] };

const judgedOtherwise = refuse("wrong_status", "This payment has just changed. Look at it again.");

/** Credits the amount received. With no actor it is automatic, and is judged again inside the wallet's queue. */
export const creditPaymentCommand = defineCommand({
  kind: "credit_momo_payment",
  reads: (db, clues: Clues, ownerId) => ({
    ...evidenceFor(db, clues),
    requests: pendingOf(
      db,
      ownerId,
      and(
        gte(topUps.createdAt, clues.createdAt - approvalWindowMs),
        eq(topUps.amountPesewas, clues.amountPesewas),
        isNull(topUps.paymentKey),
        not(hasIncident("restored_top_up", topUps.reference)),
      ),
    ),
    version: versionOf(db, ownerId),
  }),
  decide(shop, { owner, actorId, input }, facts): Result<Change<Receipt>> {
    const [payment] = facts.message;
    if (!payment || !isPayment(payment) || payment.outcome) return alreadySettled;
    if (actorId === null) {
      const verdict = judge(facts);
      if (verdict.to !== "credit" || verdict.userId !== owner.id) return judgedOtherwise;
    } else if (payment.trust !== "trusted" || earlierCredit(payment, facts)) return judgedOtherwise;
    if (facts.reversals.some(forbidsCredit)) return beingReversed;

    const { db } = shop;
    const { id, amountPesewas, paymentKey } = payment;
    const userId = owner.id;
    const { reference, writes: opening } = topUpFor(shop, userId, payment, facts);
    const approval = { userId, reference, amountPesewas, paymentKeys: [paymentKey], version: facts.version };
    const { transfers, writes } = creditTopUp(shop, actorId, approval);
    const twins = closeTwins(shop, facts, approval);
    const deed = `credited a mobile-money payment of ${formatCedis(amountPesewas)} as top-up ${reference}`;
    return ok({
      transfers,
      writes: [
        ...opening,
        ...writes,
        ...twins.writes,
        db
          .update(topUps)
          .set({ transactionId: payment.transactionId ?? "", paymentKey })
          .where(eq(topUps.reference, reference)),
        recordOutcome(shop, { messageId: id, outcome: "credited", topUpReference: reference, actorId }),
        // A fork that is found at this moment must not leave a credit without a trusted message.
        db
          .update(momoMessages)
          .set({ trust: "trusted", reason: null, isDue: false })
          .where(eq(momoMessages.id, id)),
        actorId === null ? countTowardsCeiling(shop, input, facts) : audit(shop, actorId, deed, owner.id),
      ],
      receipt: { reference, twins: twins.references },
    });
  },
  readBack: (db, { reference, twins }: Receipt) => ({
    topUps: topUpByReference(db, reference),
    twins: topUpsWhere(db, among(topUps.reference, twins)),
  }),
  news: (after) => [{ kind: "topUps", records: [...after.twins, ...after.topUps] }],
});

/** A request that the payment answers is used up, since an admin could approve one left pending as well. */
function topUpFor(
  shop: Shop,
  userId: string,
  { amountPesewas, createdAt }: Payment,
  facts: Evidence & { requests: TopUp[] },
): { reference: string; writes: Write[] } {
  const codes = facts.codes.filter((code) => code.userId === userId);
  const claims = facts.claims.filter((claim) => claim.userId === userId);
  const unused = codes.find(({ status }) => status === null)?.code;
  // Under a fresh code it answers only a request that came after it, since an earlier one is for an earlier payment.
  const request = facts.requests.findLast((one) => !unused || one.createdAt > createdAt);
  const pending =
    (claims.find((claim) => claim.amountPesewas === amountPesewas) ?? claims[0])?.reference ??
    codes.find(({ status }) => status === "pending")?.code ??
    request?.reference;
  return pending ? { reference: pending, writes: [] } : openTopUp(shop, unused, { userId, amountPesewas });
}

function countTowardsCeiling({ db }: Shop, { day, amountPesewas }: Clues, facts: Evidence): Write {
  const ceilingPesewas = momoSettings.from(facts.settings).perDayPesewas;
  return db
    .insert(momoDays)
    .values({ day, creditedPesewas: amountPesewas, ceilingPesewas })
    .onConflictDoUpdate({
      target: momoDays.day,
      set: { creditedPesewas: sql`${momoDays.creditedPesewas} + ${amountPesewas}`, ceilingPesewas },
    });
}
