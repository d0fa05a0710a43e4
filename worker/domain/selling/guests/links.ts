// The tracking links that may be sent by SMS. Each goes only to the number that paid.
import { inArray } from "drizzle-orm";
import type { Shop } from "#domain/kernel";
import { chargedPurchasesOf, purchaseOfOrder } from "#domain/selling/checkout";
import { dayMs } from "#values/dates";
import { guestAccountId } from "#values/guests";
import { guestCheckouts } from "./tables";

/** As long as a refund can take, with room to spare. */
const recentMs = 30 * dayMs;

export function trackingUrl({ url }: Shop, token: string): string {
  return `${url}/track/${token}`;
}

/** The tokens of the latest purchases that this number paid for. Send them to that number, and nowhere else. */
export async function recentTokensOf(shop: Shop, payerPhone: string, limit: number): Promise<string[]> {
  const { db, vault } = shop;
  const paid = chargedPurchasesOf(db, {
    userId: guestAccountId,
    payerPhone,
    since: shop.now() - recentMs,
    limit,
  });
  const rows = await db
    .select()
    .from(guestCheckouts)
    .where(inArray(guestCheckouts.id, paid))
    .orderBy(guestCheckouts.createdAt);
  return rows.map(({ sealedToken }) => vault.open(sealedToken));
}

/** Undefined unless a guest's payment has this order now. */
export async function tokenOfOrder({ db, vault }: Shop, orderReference: string): Promise<string | undefined> {
  const [row] = await db
    .select()
    .from(guestCheckouts)
    .where(inArray(guestCheckouts.id, purchaseOfOrder(db, orderReference)));
  return row && vault.open(row.sealedToken);
}
