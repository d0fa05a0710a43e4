import { eq, sql } from "drizzle-orm";
import { among, eventWrites, insertRows, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites } from "#domain/kernel/incidents";
import type { Transfer } from "#domain/money/wallet";
import { topUpDecided, topUpsChanged } from "./events";
import { spentPayments, topUpOutcomes, topUps } from "./tables";
import { bumpVersionWrite, type Version } from "./version";

interface Approval {
  userId: string;
  reference: string;
  amountPesewas: number;
  /** The transaction ids of the payments that it spends. */
  paymentKeys: (string | null)[];
  /** The version of the user's top-ups that the decision was based on. */
  version: Version;
}

/** Credits a pending top-up. The transaction fails if it has changed, or its payment was already credited. */
export function creditTopUp(
  shop: Shop,
  actorId: string | null,
  { userId, reference, amountPesewas, paymentKeys, version }: Approval,
): { transfers: Transfer[]; writes: Write[] } {
  const askedPesewas = sql`nullif(${topUps.amountPesewas}, ${amountPesewas})`;
  return {
    transfers: [{ kind: "top_up", cause: reference, amountPesewas, memo: "Mobile money" }],
    writes: [
      bumpVersionWrite(shop.db, userId, version),
      shop.db
        .update(topUps)
        .set({ status: "approved", amountPesewas, askedPesewas })
        .where(eq(topUps.reference, reference)),
      ...[...new Set(paymentKeys)].flatMap((key) => spendPaymentWrites(shop, key, reference)),
      ...outcomeWrites(shop, actorId, "approved", [reference]),
    ],
  };
}

/** Declines some of one user's pending top-ups. The transaction fails if one is already decided. */
export function declineWrites(
  shop: Shop,
  actorId: string | null,
  { userId, references, reason }: { userId: string; references: string[]; reason: string },
): Write[] {
  if (references.length === 0) return [];
  return [
    bumpVersionWrite(shop.db, userId),
    shop.db.update(topUps).set({ status: "declined", reason }).where(among(topUps.reference, references)),
    ...outcomeWrites(shop, actorId, "declined", references),
  ];
}

export function spendPaymentWrites({ db }: Shop, key: string | null, topUpReference: string): Write[] {
  return key === null ? [] : [db.insert(spentPayments).values({ key, topUpReference })];
}

function outcomeWrites(
  shop: Shop,
  actorId: string | null,
  status: "approved" | "declined",
  references: string[],
): Write[] {
  const createdAt = shop.now();
  const [reference = "", ...others] = references;
  return [
    ...insertRows(
      topUpOutcomes,
      references.map((topUpReference) => ({ topUpReference, status, actorId, createdAt })),
    ),
    ...eventWrites(shop, topUpDecided, { reference, others: others.length }),
    ...closeIncidentWrites(shop, ["restored_top_up"], references, actorId),
    ...eventWrites(shop, topUpsChanged, { actorId, references }),
  ];
}
