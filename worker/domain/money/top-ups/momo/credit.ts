import { and, eq, gte, isNull, not, sql } from "drizzle-orm";
import { among, auditWrite, type Shop, type Write } from "#domain/kernel";
import { hasIncident } from "#domain/kernel/incidents";
import { type Change, defineCommand } from "#domain/money/wallet";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { openTopUp } from "../codes";
import { creditTopUp } from "../decision-writes";
import { pendingOf } from "../pending";
import { topUps } from "../tables";
import { type TopUp, topUpByReference, topUpNews, topUpsWhere } from "../top-up";
import { versionOf } from "../version";
import { declineDuplicates } from "./duplicate-requests";
import { approvalWindowMs, type MatchFacts, type MatchInput, matchFactReads } from "./match-facts";
import { decideMatch, earlierCredit } from "./match-rules";
import { alreadySettled, isPayment, outcomeWrite, type Payment } from "./message";
import { beingReversed, forbidsCredit } from "./reversals/reversal";
import { momoSettings } from "./settings";
import { momoDays, momoMessages } from "./tables";

/** `duplicates` are the duplicate requests that were declined. Receipts are stored, so the key keeps this name. */
type Receipt = { reference: string; twins: string[] };

const paymentChanged = refuse("wrong_status", "This payment has just changed. Look at it again.");

/** Credits a payment. With no actor it is automatic, and the match is decided again in the wallet's queue. */
export const creditPaymentCommand = defineCommand({
  kind: "credit_momo_payment",
  reads: (db, input: MatchInput, ownerId) => ({
    ...matchFactReads(db, input),
    requests: pendingOf(
      db,
      ownerId,
      and(
        gte(topUps.createdAt, input.createdAt - approvalWindowMs),
        eq(topUps.amountPesewas, input.amountPesewas),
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
      const decision = decideMatch(facts);
      if (decision.action !== "credit" || decision.userId !== owner.id) return paymentChanged;
    } else if (payment.trust !== "trusted" || earlierCredit(payment, facts)) return paymentChanged;
    if (facts.reversals.some(forbidsCredit)) return beingReversed;

    const { db } = shop;
    const { id, amountPesewas, paymentKey } = payment;
    const userId = owner.id;
    const { reference, writes: opening } = topUpFor(shop, userId, payment, facts);
    const approval = { userId, reference, amountPesewas, paymentKeys: [paymentKey], version: facts.version };
    const { transfers, writes } = creditTopUp(shop, actorId, approval);
    const duplicates = declineDuplicates(shop, facts, approval);
    const action = `credited a mobile-money payment of ${formatCedis(amountPesewas)} as top-up ${reference}`;
    return ok({
      transfers,
      writes: [
        ...opening,
        ...writes,
        ...duplicates.writes,
        db
          .update(topUps)
          .set({ transactionId: payment.transactionId ?? "", paymentKey })
          .where(eq(topUps.reference, reference)),
        outcomeWrite(shop, { messageId: id, outcome: "credited", topUpReference: reference, actorId }),
        // Sets the trust again, so that a fork found just now cannot leave a credit with an untrusted
        // message.
        db
          .update(momoMessages)
          .set({ trust: "trusted", reason: null, isDue: false })
          .where(eq(momoMessages.id, id)),
        actorId === null ? dailyTotalWrite(shop, input, facts) : auditWrite(shop, actorId, action, owner.id),
      ],
      receipt: { reference, twins: duplicates.references },
    });
  },
  readBack: (db, { reference, twins: duplicates }: Receipt) => ({
    topUps: topUpByReference(db, reference),
    duplicates: topUpsWhere(db, among(topUps.reference, duplicates)),
  }),
  news: (after) => topUpNews.of([...after.duplicates, ...after.topUps]),
});

/**
 * Finds the pending request that this payment is for, or opens a new top-up. A matching request must be used,
 * or an admin could approve it as well and credit the payment twice.
 */
function topUpFor(
  shop: Shop,
  userId: string,
  { amountPesewas, createdAt }: Payment,
  facts: MatchFacts & { requests: TopUp[] },
): { reference: string; writes: Write[] } {
  const codes = facts.codes.filter((code) => code.userId === userId);
  const claims = facts.claims.filter((claim) => claim.userId === userId);
  const unused = codes.find(({ status }) => status === null)?.code;
  // Under an unused code it matches only a later request, since an earlier one is for an earlier payment.
  const request = facts.requests.findLast((one) => !unused || one.createdAt > createdAt);
  const pending =
    (claims.find((claim) => claim.amountPesewas === amountPesewas) ?? claims[0])?.reference ??
    codes.find(({ status }) => status === "pending")?.code ??
    request?.reference;
  return pending ? { reference: pending, writes: [] } : openTopUp(shop, unused, { userId, amountPesewas });
}

function dailyTotalWrite({ db }: Shop, { day, amountPesewas }: MatchInput, facts: MatchFacts): Write {
  const ceilingPesewas = momoSettings.from(facts.settings).perDayPesewas;
  return db
    .insert(momoDays)
    .values({ day, creditedPesewas: amountPesewas, ceilingPesewas })
    .onConflictDoUpdate({
      target: momoDays.day,
      set: { creditedPesewas: sql`${momoDays.creditedPesewas} + ${amountPesewas}`, ceilingPesewas },
    });
}
