import { and, eq, not, sql } from "drizzle-orm";
import { auditWrite, defineEvent, eventWrites, type Shop, type Write } from "#domain/kernel";
import { type Change, defineCommand, type Transfer } from "#domain/money/wallet";
import { ok, type Refusal, type Result, refuse } from "#values/result";
import { describeSettlement, describeSplit, splitReversal } from "#values/reversals";
import { topUps } from "../../tables";
import { topUpByReference, topUpNews } from "../../top-up";
import { momoReversalOutcomes, momoReversals } from "../tables";
import { reversibleTopUps } from "./details";
import { closeReversalIncidentWrites } from "./incident";
import { rematchWrite } from "./record";
import { isKnownKey, type Reversal, type ReversalOutcome, reversal, reversalsWhere } from "./reversal";

/** The payload is the top-up's reference. */
export const topUpReversed = defineEvent<string>();

/** Idempotency keys store a fingerprint of this, so its field names cannot change. */
type Input = { of: Reversal; reference: string; allowDebt?: boolean };
type Receipt = { reference: string };

export const notReversible: Refusal = refuse(
  "not_found",
  "No approved top-up that can still be taken back has this code.",
);

/** Books a top-up that the network reversed: the wallet pays what it can, and the rest is a loss or a debt. */
export const takeBackCommand = defineCommand({
  kind: "take_back_top_up",
  reads: (db, { of: target, reference }: Input) => ({
    reversals: reversalsWhere(db, eq(reversal.id, target.id)),
    topUps: reversibleTopUps(db, target, eq(topUps.reference, reference)),
  }),
  decide(
    shop,
    { owner, actorId, input: { of: target, reference, allowDebt } },
    facts,
  ): Result<Change<Receipt>> {
    const settled = facts.reversals[0]?.settled;
    if (settled) return reversalAlreadySettled(settled);
    const [topUp] = facts.topUps;
    if (!topUp) return notReversible;
    const split = splitReversal(
      Math.min(target.amountPesewas, topUp.amountPesewas),
      owner.balancePesewas,
      allowDebt,
    );
    const booking = { cause: reference, memo: "Mobile money" };
    const transfers: Transfer[] = [
      { ...booking, kind: "momo_reversal", amountPesewas: split.takenBackPesewas },
      { ...booking, kind: "momo_loss", amountPesewas: split.lostPesewas },
      { ...booking, kind: "momo_debt", amountPesewas: split.owedPesewas },
    ];
    const outcome = {
      reversalId: target.id,
      outcome: "taken_back",
      topUpReference: reference,
      actorId,
    } as const;
    return ok({
      transfers: transfers.filter(({ amountPesewas }) => amountPesewas > 0),
      writes: [
        ...outcomeWrites(shop, { ...outcome, ...split }, topUp.paymentKey),
        ...eventWrites(shop, topUpReversed, reference),
        auditWrite(
          shop,
          actorId,
          `booked the reversal of top-up ${reference}: ${describeSplit(split)}`,
          owner.id,
        ),
      ],
      receipt: { reference },
    });
  },
  readBack: (db, { reference }: Receipt) => ({ topUps: topUpByReference(db, reference) }),
  news: (after) => topUpNews.of(after.topUps),
});

/** Settles a reversal. The transaction fails if it is already settled, or its top-up already taken back. */
export function outcomeWrites(
  shop: Shop,
  outcome: Omit<typeof momoReversalOutcomes.$inferInsert, "createdAt"> &
    Pick<ReversalOutcome, "reversalId" | "actorId">,
  paymentKey: string | null,
): Write[] {
  const { db } = shop;
  const { reversalId, actorId } = outcome;
  return [
    db.insert(momoReversalOutcomes).values({ ...outcome, createdAt: shop.now() }),
    db
      .update(momoReversals)
      .set({ paymentKey: sql`coalesce(${paymentKey}, ${momoReversals.paymentKey})` })
      .where(and(eq(momoReversals.id, reversalId), not(isKnownKey(sql`momo_reversals.payment_key`)))),
    rematchWrite(reversalId),
    ...closeReversalIncidentWrites(shop, actorId, reversalId),
  ];
}

export function reversalAlreadySettled(settled: ReversalOutcome): Refusal {
  return refuse("already_decided", `This reversal was already settled. ${describeSettlement(settled)}.`);
}
