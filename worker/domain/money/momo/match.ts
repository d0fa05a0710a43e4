import { and, eq, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { withRetries } from "#domain/kernel/database/retry";
import { among } from "#domain/kernel/database/rows";
import { commit, read, type Write } from "#domain/kernel/database/transaction";
import { defineJob, done, handle } from "#domain/kernel/outbox/job";
import type { Shop } from "#domain/kernel/shop";
import { spendPayment } from "#domain/money/top-ups/conclude";
import { topUps } from "#domain/money/top-ups/tables";
import { topUpsWhere } from "#domain/money/top-ups/top-up";
import { runCommand } from "#domain/money/wallet/command";
import { creditPaymentCommand } from "./credit";
import { type Approval, cluesOf, type Evidence, evidenceFor } from "./evidence";
import { judge } from "./judge";
import { carriesCode, hasNoOutcome, isPayment, messagesWhere, type Payment, recordOutcome } from "./message";
import { isHeld } from "./reasons";
import { momoMessages } from "./tables";
import { closeTwins } from "./twins";

/** A payment takes about four calls to D1, and one request may make 1,000. The sweep takes the rest. */
const maxAtOnce = 50;
/** A verdict is overtaken only when someone else has acted on the payment or its top-up. */
const maxJudgements = 4;

/** Matches the payments that have arrived or become trusted since matching last ran. */
export function matchDue(shop: Shop): Promise<void> {
  return matchWhere(shop, sql`${momoMessages.isDue} = 1`);
}

export const bindApprovalJob = defineJob("bind_approval", {
  lane: "shop",
  onlyIf: (shop) => Boolean(shop.services.momo),
});

/** Binds to an approval the stored message that fits it. Until then, `judge` finds the approval itself. */
export const bindApproval = handle(bindApprovalJob, async (shop, reference) => {
  const key = sql`(select payment_key from ${topUps} where reference = ${reference})`;
  await matchWhere(shop, and(eq(momoMessages.paymentKey, key), hasNoOutcome));
  const hasCode = and(carriesCode(reference), isNotNull(momoMessages.reason));
  const amount = sql`(select amount_pesewas from ${topUps} where reference = ${reference})`;
  // The first to be judged is bound, and a code may be on several payments.
  await matchWhere(shop, and(hasCode, eq(momoMessages.amountPesewas, amount)));
  await matchWhere(shop, and(hasCode, ne(momoMessages.amountPesewas, amount)));
  return done;
});

export async function matchWhere(shop: Shop, where: SQL | undefined): Promise<void> {
  const { found } = await read(shop.db, { found: messagesWhere(shop.db, where, maxAtOnce) });
  // A trusted message comes before any look-alike of it.
  const ordered = found.toSorted((a, b) => Number(b.trust === "trusted") - Number(a.trust === "trusted"));
  for (const message of ordered) {
    if (isPayment(message)) await withRetries(shop, () => match(shop, message));
    else await shop.db.update(momoMessages).set({ isDue: false }).where(eq(momoMessages.id, message.id));
  }
}

async function match(shop: Shop, payment: Payment): Promise<void> {
  const { db } = shop;
  for (let tries = 0; tries < maxJudgements; tries++) {
    const clues = cluesOf(payment, shop.now());
    const evidence = await read(db, evidenceFor(db, clues));
    const verdict = judge(evidence);
    if (verdict.to === "credit") {
      const request = { userId: verdict.userId, actorId: null, input: clues };
      if ((await runCommand(shop, creditPaymentCommand, request)).ok) return;
      continue;
    }
    // A message that became trusted meanwhile stays due.
    const asJudged = and(
      eq(momoMessages.id, payment.id),
      eq(momoMessages.trust, evidence.message[0]?.trust ?? payment.trust),
    );
    const writes: Write[] = [db.update(momoMessages).set({ isDue: false }).where(asJudged)];
    if (verdict.to === "review") {
      writes.push(db.update(momoMessages).set({ reason: verdict.reason }).where(and(asJudged, hasNoOutcome)));
    } else if (verdict.to === "bind") {
      writes.push(...bind(shop, evidence.message[0] ?? payment, evidence, verdict, null));
      // Only a trusted text that agrees with the approval proves another request to be its twin.
      if (!verdict.differs && evidence.message[0]?.trust === "trusted") {
        return commitWithTwins(shop, writes, evidence, verdict.approval);
      }
    }
    await commit(db, writes);
    return;
  }
}

async function commitWithTwins(
  shop: Shop,
  writes: Write[],
  evidence: Evidence,
  approval: Approval,
): Promise<void> {
  const twins = closeTwins(shop, evidence, approval);
  const { records } = await commit(shop.db, [...writes, ...twins.writes], {
    records: topUpsWhere(shop.db, among(topUps.reference, twins.references)),
  });
  if (records.length > 0) await shop.live.tellUser(approval.userId, [{ kind: "topUps", records }]);
}

/** Records that a payment is the one that an admin already approved. No money moves. */
export function bind(
  shop: Shop,
  { id, paymentKey, trust, reason }: Pick<Payment, "id" | "paymentKey" | "trust" | "reason">,
  { spentOn }: Pick<Evidence, "spentOn">,
  { approval: { reference }, differs }: { approval: { reference: string }; differs: boolean },
  actorId: string | null,
): Write[] {
  // A held message stays listed, because the chain still waits on it.
  const remaining = isHeld(trust) ? reason : null;
  return [
    recordOutcome(shop, { messageId: id, outcome: "bound", topUpReference: reference, actorId }),
    ...(spentOn.length === 0 ? spendPayment(shop, paymentKey, reference) : []),
    shop.db
      .update(momoMessages)
      .set({ reason: differs ? "approval_differs" : remaining })
      .where(eq(momoMessages.id, id)),
  ];
}
