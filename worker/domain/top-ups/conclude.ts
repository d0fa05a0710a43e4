import { eq } from "drizzle-orm";
import { touchAlerts } from "../alerts/touch";
import { settle } from "../concerns/concern";
import type { Write } from "../core/batch";
import type { Shop } from "../core/shop";
import { announce } from "../outbox/announce";
import type { Transfer } from "../wallet/ledger";
import { spentPayments, topUpOutcomes, topUps } from "./tables";

interface Conclusion {
  reference: string;
  status: "approved" | "declined";
  amountPesewas: number;
  /** The payment that an approval uses up. */
  paymentKey: string | null;
  reason: string;
}

/** Ends a pending top-up. The batch fails if it has already ended, or its payment was already credited. */
export function concludeTopUp(
  shop: Shop,
  actorId: string | null,
  { reference, status, amountPesewas, paymentKey, reason }: Conclusion,
): { transfers: Transfer[]; writes: Write[] } {
  const { db } = shop;
  const isApproved = status === "approved";
  return {
    transfers: isApproved ? [{ kind: "top_up", cause: reference, amountPesewas, memo: "Mobile money" }] : [],
    writes: [
      db.insert(topUpOutcomes).values({ topUpReference: reference, status, actorId, createdAt: shop.now() }),
      db.update(topUps).set({ status, reason, amountPesewas }).where(eq(topUps.reference, reference)),
      ...(isApproved ? spendPayment(shop, paymentKey, reference) : []),
      ...announce(shop, "top_up_decided", [reference]),
      ...settle(shop, ["restored_top_up"], [reference], actorId),
      ...touchAlerts(shop, actorId, [reference]),
    ],
  };
}

export function spendPayment({ db }: Shop, key: string | null, topUpReference: string): Write[] {
  return key === null ? [] : [db.insert(spentPayments).values({ key, topUpReference })];
}
