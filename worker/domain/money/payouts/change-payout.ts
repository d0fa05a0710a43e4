import { eq } from "drizzle-orm";
import { commit, eventWrites, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import { earningsNews, earningsWrites } from "#domain/money/earnings";
import { ledgerWrites, type Transfer, type TransferKind } from "#domain/money/wallet";
import { assert } from "#values/assert";
import { canMovePayout, isInTransfer, isOpenPayout, type PayoutStatus } from "#values/payouts";
import { formatPhone } from "#values/phone";
import { payoutChanged, payoutEnded, payoutNews } from "./events";
import type { Payout } from "./payout";
import { payoutEvents, payouts } from "./tables";

type Changeable =
  | "isByHand"
  | "reason"
  | "problem"
  | "approvedAt"
  | "sentAt"
  | "keyId"
  | "isUnseen"
  | "transferCode"
  | "nextCheckAt";

export type PayoutChange = Partial<Pick<Payout, Changeable>> & {
  status: PayoutStatus;
  /** Its line in the payout's history. */
  detail: string;
};

/** Commits a change that the shop makes by itself, with any other writes, and returns the changed payout. */
export async function changePayout(
  shop: Shop,
  before: Payout,
  change: PayoutChange,
  writes: Write[] = [],
): Promise<Payout> {
  await commit(shop.db, [...payoutWrites(shop, null, before, change), ...writes]);
  await announce(shop, before);
  const { detail: _detail, ...fields } = change;
  return { ...before, ...fields, lastEventNumber: before.lastEventNumber + 1 };
}

/**
 * The statements that change a payout and move its money. They fail if it has changed since it was read, because
 * the history's next number is then taken. No wallet is touched, so they need no wallet's queue.
 */
export function payoutWrites(
  shop: Shop,
  actorId: string | null,
  before: Payout,
  change: PayoutChange,
): Write[] {
  const { db } = shop;
  const { reference, userId } = before;
  const { detail, ...fields } = change;
  const { status } = change;
  const isMove = status !== before.status;
  assert(!isMove || canMovePayout(before.status, status), "a payout makes only the allowed moves");
  const number = before.lastEventNumber + 1;
  const moved = isMove ? transferKindsOf(before, change).map((kind) => payoutTransfer(kind, before)) : [];
  const isEnding = isMove && (status === "paid" || status === "declined" || status === "failed");
  return [
    db
      .insert(payoutEvents)
      .values({ payoutReference: reference, number, status, detail, actorId, createdAt: shop.now() }),
    db
      .update(payouts)
      .set({ ...fields, lastEventNumber: number })
      .where(eq(payouts.reference, reference)),
    ...ledgerWrites(
      shop,
      userId,
      moved.map((transfer) => ({ ...transfer, actorId })),
    ),
    ...earningsWrites(shop, userId, moved),
    ...(isInTransfer(before.status) && !isInTransfer(status)
      ? closeIncidentWrites(shop, ["payout_unknown", "payout_unseen"], [reference], actorId)
      : []),
    ...(fields.isUnseen === undefined
      ? []
      : closeIncidentWrites(shop, [fields.isUnseen ? "payout_unknown" : "payout_unseen"], [reference])),
    // The alert goes on naming the admin who approved it, whoever settles its transfer.
    ...eventWrites(shop, payoutChanged, { actorId: isInTransfer(before.status) ? null : actorId, reference }),
    ...(isEnding ? eventWrites(shop, payoutEnded, { ...before, ...fields, status }) : []),
  ];
}

function transferKindsOf(before: Payout, { status, isByHand }: PayoutChange): TransferKind[] {
  if (isOpenPayout(status)) return [];
  if (status === "paid") return [isByHand ? "payout_by_hand" : "payout"];
  assert(!before.isByHand, "a payout that was paid by hand is never returned");
  return before.status === "paid" ? ["payout_reversal", "payout_return"] : ["payout_return"];
}

/** The reference is the cause of each, so the ledger lets a payout be debited, paid and returned at most once. */
export function payoutTransfer(
  kind: TransferKind,
  { reference, amountPesewas, phone }: Pick<Payout, "reference" | "amountPesewas" | "phone">,
): Transfer {
  return { kind, cause: reference, amountPesewas, memo: `Mobile money ${formatPhone(phone)}` };
}

/** Refreshes the agent's open earnings page. The admins' pages follow the table. */
export function announce(shop: Shop, { userId }: Payout): Promise<void> {
  return shop.live.tellUser(userId, [...earningsNews.of([userId]), ...payoutNews.of([userId])]);
}
