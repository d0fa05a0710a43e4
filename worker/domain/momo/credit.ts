import { and, eq, gte, isNull, sql } from "drizzle-orm";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { audit } from "../audit/record";
import { concerns } from "../concerns/tables";
import type { Write } from "../core/batch";
import type { Shop } from "../core/shop";
import { newTopUpCode } from "../top-ups/codes";
import { concludeTopUp } from "../top-ups/conclude";
import { topUpCodes, topUps } from "../top-ups/tables";
import { topUpByReference } from "../top-ups/top-up";
import { type Change, defineCommand } from "../wallet/command";
import { approvalWindowMs, type Clues, type Evidence, evidenceFor } from "./evidence";
import { earlierCredit, judge } from "./judge";
import { alreadySettled, isPayment, recordOutcome } from "./message";
import { momoSettings } from "./settings";
import { momoDays, momoMessages } from "./tables";

type Receipt = { reference: string };

const judgedOtherwise = refuse("wrong_status", "This payment has just changed. Look at it again.");

/** Credits the amount received. With no actor it is automatic, and is judged again inside the wallet's queue. */
export const creditPaymentCommand = defineCommand({
  kind: "credit_momo_payment",
  reads: (db, clues: Clues, ownerId) => ({
    ...evidenceFor(db, clues),
    requests: db
      .select({ reference: topUps.reference })
      .from(topUps)
      .where(
        and(
          eq(topUps.userId, ownerId),
          gte(topUps.createdAt, clues.createdAt - approvalWindowMs),
          eq(topUps.status, "pending"),
          eq(topUps.amountPesewas, clues.amountPesewas),
          isNull(topUps.paymentKey),
          sql`not exists (select 1 from ${concerns} where subject = ${topUps}.reference and cause = 'restored_top_up')`,
        ),
      )
      .orderBy(topUps.createdAt)
      .limit(1),
  }),
  decide(shop, { owner, actorId, input }, facts): Result<Change<Receipt>> {
    const [payment] = facts.message;
    if (!payment || !isPayment(payment) || payment.outcome) return alreadySettled;
    if (actorId === null) {
      const verdict = judge(facts);
      if (verdict.to !== "credit" || verdict.userId !== owner.id) return judgedOtherwise;
    } else if (payment.trust !== "trusted" || earlierCredit(payment, facts)) return judgedOtherwise;

    const { db } = shop;
    const { id, amountPesewas, paymentKey } = payment;
    const { reference, opening } = topUpFor(shop, owner.id, amountPesewas, facts);
    const approval = { reference, status: "approved", amountPesewas, paymentKey, reason: "" } as const;
    const { transfers, writes } = concludeTopUp(shop, actorId, approval);
    const deed = `credited a mobile-money payment of ${formatCedis(amountPesewas)} as top-up ${reference}`;
    return ok({
      transfers,
      writes: [
        ...opening,
        ...writes,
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
      receipt: { reference },
    });
  },
  readBack: (db, { reference }: Receipt) => ({ topUps: topUpByReference(db, reference) }),
  news: (after) => [{ kind: "topUps", records: after.topUps }],
});

/** A request that the payment answers is used up, since an admin could approve one left pending as well. */
function topUpFor(
  shop: Shop,
  userId: string,
  amountPesewas: number,
  facts: Evidence & { requests: Receipt[] },
): { reference: string; opening: Write[] } {
  const codes = facts.codes.filter((code) => code.userId === userId);
  const claims = facts.claims.filter((claim) => claim.userId === userId);
  const unused = codes.find(({ status }) => status === null)?.code;
  const pending =
    (claims.find((claim) => claim.amountPesewas === amountPesewas) ?? claims[0])?.reference ??
    codes.find(({ status }) => status === "pending")?.code ??
    (unused ? undefined : facts.requests[0]?.reference);
  if (pending) return { reference: pending, opening: [] };

  const reference = unused ?? newTopUpCode(shop);
  const row = { userId, createdAt: shop.now() };
  const useCode = unused
    ? shop.db.update(topUpCodes).set({ isUsed: true }).where(eq(topUpCodes.code, unused))
    : shop.db.insert(topUpCodes).values({ ...row, code: reference, isUsed: true });
  const open = shop.db.insert(topUps).values({ ...row, reference, amountPesewas, status: "pending" });
  return { reference, opening: [useCode, open] };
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
