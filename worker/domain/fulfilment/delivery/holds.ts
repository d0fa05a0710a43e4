import { and, eq, isNotNull } from "drizzle-orm";
import { commit, read, type Write } from "#domain/kernel/database/transaction";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents/incident";
import type { Shop } from "#domain/kernel/shop";
import type { Heard, Standing } from "./attempt";
import { type SupplierName, supplierLabels } from "./supplier";
import { supplierHolds } from "./tables";

type Hold = typeof supplierHolds.$inferSelect;

/** A supplier that says "too fast" rests this long for each try that the order has had, up to `maxRests`. */
const restMs = 30_000;
const maxRests = 30;

/**
 * Puts a hold on a supplier that is rate-limiting or out of funds, or notes that an order got through again.
 */
export function holdWrites(shop: Shop, { attempt, order }: Standing, heard: Heard): Write[] {
  const { supplier } = attempt;
  if (heard.outcome === "too_fast") {
    return [
      changeHold(shop, supplier, { restUntil: shop.now() + restMs * Math.min(attempt.number, maxRests) }),
    ];
  }
  if (heard.outcome === "out_of_funds") {
    const detail = `${supplierLabels[supplier]}: ${heard.reply}`;
    return [
      changeHold(shop, supplier, { neededPesewas: order.costPesewas }),
      ...incidentWrites(shop, [{ kind: "supplier_out_of_funds", subject: supplier, detail }]),
    ];
  }
  const gotThrough =
    heard.source === "send" && (heard.outcome === "accepted" || heard.outcome === "delivered");
  const isResumed = and(eq(supplierHolds.supplier, supplier), isNotNull(supplierHolds.resumedAtPesewas));
  return gotThrough ? [shop.db.update(supplierHolds).set({ resumedAtPesewas: null }).where(isResumed)] : [];
}

export function liftHold(
  shop: Shop,
  supplier: SupplierName,
  resumedAtPesewas: number | null,
  actorId: string | null = null,
): Write[] {
  return [
    changeHold(shop, supplier, { neededPesewas: null, restUntil: 0, resumedAtPesewas }),
    ...closeIncidentWrites(shop, ["supplier_out_of_funds"], [supplier], actorId),
  ];
}

/** Asks each supplier that is out of funds for its balance, and lifts the hold on those that can pay again. */
export async function liftFundedHolds(shop: Shop): Promise<void> {
  const { db } = shop;
  const { held } = await read(db, {
    held: db.select().from(supplierHolds).where(isNotNull(supplierHolds.neededPesewas)),
  });
  await Promise.all(
    held.map(async ({ supplier, neededPesewas, resumedAtPesewas }) => {
      const balance = (await shop.services[supplier]?.balance?.()) ?? null;
      // The supplier's price may be above the cost on record, so sending resumes only once for a given
      // balance.
      if (!balance || balance < (neededPesewas ?? 0) || balance === resumedAtPesewas) return;
      await commit(db, liftHold(shop, supplier, balance));
    }),
  );
}

function changeHold({ db }: Shop, supplier: SupplierName, set: Partial<Hold>): Write {
  return db
    .insert(supplierHolds)
    .values({ ...set, supplier })
    .onConflictDoUpdate({ target: supplierHolds.supplier, set });
}
