import { and, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import { cleanReference, read, type Shop } from "#domain/kernel";
import {
  canTransfer,
  findObstacle,
  isOverdue,
  noSuchPayout,
  obstacleReads,
  ownPayout,
  type Payout,
  payoutByReference,
} from "#domain/money/payouts";
import { adminsOnly, isAdmin, type User, users } from "#domain/people/accounts";
import { payoutEvents, payouts } from "#tables/money/payouts";
import { transfers } from "#tables/money/wallet";
import { stores } from "#tables/selling/stores";
import { only } from "#values/assert";
import { isOpenPayout } from "#values/payouts";
import { ok, type Result } from "#values/result";
import { warningsOf } from "./warnings";

export interface PayoutReview {
  payout: Payout;
  /** Why this admin cannot let its money go now. */
  obstacle: string | null;
  /** What argues against paying it. None of these stops it. */
  warnings: string[];
  /** False in a shop with no Paystack key, which can pay only by hand. */
  canTransfer: boolean;
  /** This admin may record how its transfer ended. */
  canSettle: boolean;
  /** The latest entries, oldest first. */
  history: { number: number; detail: string; actor: string | null; createdAt: number }[];
}

/** A transfer that is sent again for days has a long history, of which the end matters. */
const maxHistory = 20;

/** Reads all of it in one round trip, so each query finds the agent through the payout. */
export async function reviewPayout(
  shop: Shop,
  admin: User,
  typedReference: string,
): Promise<Result<PayoutReview>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const now = shop.now();
  const reference = cleanReference(typedReference);
  const ofIt = (column: string): SQL =>
    sql`(select it.${sql.raw(column)} from ${payouts} as it where it.reference = ${reference})`;
  const userId = ofIt("user_id");
  const isOtherOfAgent = and(eq(payouts.userId, userId), ne(payouts.reference, reference));
  const rows = await read(db, {
    ...obstacleReads(db, userId, now),
    found: payoutByReference(db, reference),
    history: db
      .select({
        number: payoutEvents.number,
        detail: payoutEvents.detail,
        actor: users.username,
        createdAt: payoutEvents.createdAt,
      })
      .from(payoutEvents)
      .leftJoin(users, eq(users.id, payoutEvents.actorId))
      .where(eq(payoutEvents.payoutReference, reference))
      .orderBy(sql`${payoutEvents.number} desc`)
      .limit(maxHistory),
    paidBefore: db
      .select({ id: payouts.id })
      .from(payouts)
      .where(and(isOtherOfAgent, sql`+${payouts.status} = 'paid'`, eq(payouts.phone, ofIt("phone"))))
      .limit(1),
    store: db.select({ createdAt: stores.createdAt }).from(stores).where(eq(stores.id, userId)),
    // The unary plus makes SQLite read the shop's few losses, and not all of the agent's transfers.
    losses: db
      .select({
        pesewas:
          sql<number>`coalesce(sum(iif(kind = 'card_recovery', -amount_pesewas, amount_pesewas)), 0)`.as(
            "lost",
          ),
      })
      .from(transfers)
      .where(
        and(
          inArray(transfers.kind, ["card_loss", "momo_loss", "card_recovery", "debt_write_off"]),
          sql`+${transfers.userId} = ${userId}`,
        ),
      ),
  });
  const [payout] = rows.found;
  if (!payout) return noSuchPayout;
  const canSettle = isOverdue(payout, now) && payout.userId !== admin.id;
  const shown = { payout, canTransfer: canTransfer(shop), canSettle, history: rows.history.toReversed() };
  if (!isOpenPayout(payout.status)) return ok({ ...shown, obstacle: null, warnings: [] });

  const obstacle = payout.userId === admin.id ? ownPayout : findObstacle(rows, now, "admin");
  const warnings = warningsOf(payout, {
    agent: only(rows.agent, "the payout's agent"),
    wasPaidThere: rows.paidBefore.length > 0,
    storeAgeMs: rows.store[0] ? now - rows.store[0].createdAt : null,
    lostPesewas: only(rows.losses, "the sum").pesewas,
  });
  return ok({ ...shown, obstacle: obstacle?.message ?? null, warnings });
}
