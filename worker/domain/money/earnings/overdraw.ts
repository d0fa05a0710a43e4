import { sql } from "drizzle-orm";
import { insertRows, type Shop, type Write } from "#domain/kernel";
import { accountChange, type Transfer } from "#domain/money/wallet";
import { balanceWrites, openAccountWrites } from "./balances";
import { earningsEntries } from "./tables";

/**
 * As `earningsWrites`, for money that has already left the shop and so cannot be refused. It is taken even
 * from frozen earnings, and what they do not cover becomes a debt.
 */
export function overdrawWrites(shop: Shop, userId: string, transfer: Transfer): Write[] {
  const { kind, cause, memo } = transfer;
  const changePesewas = accountChange("earnings", transfer);
  return [
    ...openAccountWrites([userId]),
    ...balanceWrites(shop, sql`select ${userId} as agent, 0 as pending, ${changePesewas} as earned`),
    ...insertRows(earningsEntries, [{ userId, kind, cause, changePesewas, memo, createdAt: shop.now() }]),
  ];
}
