import { and, eq, isNotNull, ne, type SQL, sql } from "drizzle-orm";
import { among, commit, read, type Shop, type Write, withRetries } from "#domain/kernel";
import { defineJob, done, handle } from "#domain/kernel/outbox";
import { runCommand } from "#domain/money/wallet";
import { spendPaymentWrites } from "../decision-writes";
import { topUps } from "../tables";
import { topUpNews, topUpsWhere } from "../top-up";
import { creditPaymentCommand } from "./credit";
import { declineDuplicates } from "./duplicate-requests";
import { type ApprovedTopUp, type MatchFacts, matchFactReads, matchInputOf } from "./match-facts";
import { decideMatch } from "./match-rules";
import { carriesCode, hasNoOutcome, isPayment, messagesWhere, outcomeWrite, type Payment } from "./message";
import { momoPort } from "./port";
import { isHeld } from "./reasons";
import { momoMessages } from "./tables";

/** A payment takes about four calls to D1, and one request may make 1,000. The sweep takes the rest. */
const maxAtOnce = 50;
/** A decision goes stale only when someone else acts on the payment or its top-up, so few are needed. */
const maxTries = 4;

/** Matches the payments that have arrived or become trusted since matching last ran. */
export function matchDue(shop: Shop): Promise<void> {
  return matchWhere(shop, sql`${momoMessages.isDue} = 1`);
}

export const bindApprovalJob = defineJob("bind_approval", {
  lane: "shop",
  onlyIf: (shop) => Boolean(momoPort.of(shop)),
});

/** Binds a manual approval to the stored message that fits it. Until then, `decideMatch` finds the approval. */
export const bindApproval = handle(bindApprovalJob, async (shop, reference) => {
  const key = sql`(select payment_key from ${topUps} where reference = ${reference})`;
  await matchWhere(shop, and(eq(momoMessages.paymentKey, key), hasNoOutcome));
  const hasCode = and(carriesCode(reference), isNotNull(momoMessages.reason));
  const amount = sql`(select amount_pesewas from ${topUps} where reference = ${reference})`;
  // A code may be on several payments and the first match is bound, so those of the right amount go first.
  await matchWhere(shop, and(hasCode, eq(momoMessages.amountPesewas, amount)));
  await matchWhere(shop, and(hasCode, ne(momoMessages.amountPesewas, amount)));
  return done;
});

export async function matchWhere(shop: Shop, where: SQL | undefined): Promise<void> {
  const found = await messagesWhere(shop.db, where, maxAtOnce);
  // Trusted messages go first, so that a forged copy cannot take a real one's match.
  const ordered = found.toSorted((a, b) => Number(b.trust === "trusted") - Number(a.trust === "trusted"));
  for (const message of ordered) {
    if (isPayment(message)) await withRetries(shop, () => match(shop, message));
    else await shop.db.update(momoMessages).set({ isDue: false }).where(eq(momoMessages.id, message.id));
  }
}

async function match(shop: Shop, payment: Payment): Promise<void> {
  const { db } = shop;
  for (let tries = 0; tries < maxTries; tries++) {
    const input = matchInputOf(payment, shop.now());
    const facts = await read(db, matchFactReads(db, input));
    const decision = decideMatch(facts);
    if (decision.action === "credit") {
      const request = { userId: decision.userId, actorId: null, input };
      if ((await runCommand(shop, creditPaymentCommand, request)).ok) return;
      continue;
    }
    // A message that became trusted meanwhile stays due.
    const isUnchanged = and(
      eq(momoMessages.id, payment.id),
      eq(momoMessages.trust, facts.message[0]?.trust ?? payment.trust),
    );
    const writes: Write[] = [db.update(momoMessages).set({ isDue: false }).where(isUnchanged)];
    if (decision.action === "review") {
      writes.push(
        db.update(momoMessages).set({ reason: decision.reason }).where(and(isUnchanged, hasNoOutcome)),
      );
    } else if (decision.action === "bind") {
      writes.push(...bindWrites(shop, facts.message[0] ?? payment, facts, decision, null));
      // Only a trusted message that agrees with the approval proves the other requests to be duplicates.
      if (!decision.differs && facts.message[0]?.trust === "trusted") {
        return commitDecliningDuplicates(shop, writes, facts, decision.approval);
      }
    }
    await commit(db, writes);
    return;
  }
}

async function commitDecliningDuplicates(
  shop: Shop,
  writes: Write[],
  facts: MatchFacts,
  approval: ApprovedTopUp,
): Promise<void> {
  const duplicates = declineDuplicates(shop, facts, approval);
  const { records } = await commit(shop.db, [...writes, ...duplicates.writes], {
    records: topUpsWhere(shop.db, among(topUps.reference, duplicates.references)),
  });
  if (records.length > 0) await shop.live.tellUser(approval.userId, topUpNews.of(records));
}

/** Binds a payment to the top-up that an admin already approved for it. No money moves. */
export function bindWrites(
  shop: Shop,
  { id, paymentKey, trust, reason }: Pick<Payment, "id" | "paymentKey" | "trust" | "reason">,
  { spentOn }: Pick<MatchFacts, "spentOn">,
  { approval: { reference }, differs }: { approval: { reference: string }; differs: boolean },
  actorId: string | null,
): Write[] {
  // A held message stays on the review list, because the chain is still waiting for it.
  const remaining = isHeld(trust) ? reason : null;
  return [
    outcomeWrite(shop, { messageId: id, outcome: "bound", topUpReference: reference, actorId }),
    ...(spentOn.length === 0 ? spendPaymentWrites(shop, paymentKey, reference) : []),
    shop.db
      .update(momoMessages)
      .set({ reason: differs ? "approval_differs" : remaining })
      .where(eq(momoMessages.id, id)),
  ];
}

/** An amount that matches no one message may be the sum of several, so the others now need an admin. */
export async function requireManualCredit({ db }: Shop, messages: { id: number }[]): Promise<void> {
  if (messages.length === 0) return;
  const ids = messages.map(({ id }) => id);
  await db.update(momoMessages).set({ manualReason: "maybe_approved" }).where(among(momoMessages.id, ids));
}
