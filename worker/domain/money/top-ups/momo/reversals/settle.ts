import { eq, sql } from "drizzle-orm";
import { auditWrite, cleanReference, commit, type Shop, type Write, withRetries } from "#domain/kernel";
import { runCommand } from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result } from "#values/result";
import type { Candidate } from "#values/reversals";
import { topUps } from "../../tables";
import { outcomeWrite } from "../message";
import { catchUp } from "../sweep";
import { momoMessages } from "../tables";
import { creditedCandidate, type ReversalDetails, readReversalDetails, reversibleTopUps } from "./details";
import { noSuchReversal, type ReversalOutcome, reversal, reversalsWhere } from "./reversal";
import { notReversible, outcomeWrites, reversalAlreadySettled, takeBackCommand } from "./take-back";

/** With no candidate, the choice is to dismiss the reversal. */
export type ReversalChoice = { details: ReversalDetails; candidate?: Candidate | undefined };

/** What `settleReversal` would act on. `key` is a candidate's, any top-up's code, or null to dismiss. */
export async function previewSettlement(
  { db }: Shop,
  admin: User,
  id: number,
  key: string | null,
): Promise<Result<ReversalChoice>> {
  if (!isAdmin(admin)) return adminsOnly;
  const [details] = await readReversalDetails(db, eq(reversal.id, id));
  if (!details) return noSuchReversal;
  if (details.settled) return reversalAlreadySettled(details.settled);
  const candidate = details.candidates.find((one) => one.key === key);
  if (candidate || key === null) return ok({ details, candidate });
  const [typed] = await reversibleTopUps(db, details, eq(topUps.reference, cleanReference(key)));
  return typed ? ok({ details, candidate: creditedCandidate(details, typed) }) : notReversible;
}

/**
 * Takes a top-up back, cancels a payment that was not credited, or dismisses the reversal. Each happens once.
 * With `allowDebt`, what the wallet cannot cover is the user's debt and not the shop's loss.
 */
export async function settleReversal(
  shop: Shop,
  admin: User,
  id: number,
  key: string | null,
  { allowDebt = false } = {},
): Promise<Result<ReversalOutcome>> {
  const { db } = shop;
  const done = await withRetries(shop, async (): Promise<Result<unknown>> => {
    const choice = await previewSettlement(shop, admin, id, key);
    if (!choice.ok) return choice;
    const { candidate, details } = choice.value;
    if (!candidate?.isCredited) return ok(await commit(db, closingWrites(shop, admin.id, id, candidate)));
    const { texts: _texts, candidates: _candidates, warnings: _warnings, ...target } = details;
    const request = {
      userId: candidate.userId,
      actorId: admin.id,
      input: { of: target, reference: candidate.key, allowDebt },
    };
    return runCommand(shop, takeBackCommand, request);
  });
  if (!done.ok) return done;
  // The payments that it blocked only by their amount may now be credited.
  await catchUp(shop);
  const [found] = await reversalsWhere(db, eq(reversal.id, id));
  return found?.settled ? ok(found.settled) : noSuchReversal;
}

function closingWrites(
  shop: Shop,
  actorId: string,
  reversalId: number,
  uncredited: (Candidate & { isCredited: false }) | undefined,
): Write[] {
  if (!uncredited) {
    return [
      ...outcomeWrites(shop, { reversalId, outcome: "dismissed", actorId }, null),
      auditWrite(shop, actorId, `dismissed mobile-money reversal ${reversalId}`),
    ];
  }
  const { messageId, paymentKey } = uncredited;
  return [
    // This fails if the payment was credited meanwhile.
    outcomeWrite(shop, { messageId, outcome: "dismissed", actorId }),
    // A held payment stays on the review list, because the chain is still waiting for it.
    shop.db
      .update(momoMessages)
      .set({ reason: sql`iif(${momoMessages.trust} = 'gap', ${momoMessages.reason}, null)` })
      .where(eq(momoMessages.id, messageId)),
    ...outcomeWrites(shop, { reversalId, outcome: "cancelled", actorId }, paymentKey),
    auditWrite(shop, actorId, `cancelled mobile-money message ${messageId}, whose payment was reversed`),
  ];
}
