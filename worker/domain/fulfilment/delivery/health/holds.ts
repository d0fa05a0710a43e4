import { and, eq, isNotNull } from "drizzle-orm";
import { type SupplierName, supplierLabel, supplierOf } from "#domain/fulfilment/suppliers";
import { commit, type Shop, type Write } from "#domain/kernel";
import { closeIncidentWrites, incidentWrites } from "#domain/kernel/incidents";
import { jobWrites } from "#domain/kernel/outbox";
import type { AttemptContext, SupplierReport } from "../attempts/attempt";
import { deliverWaitingJob } from "../routes/dispatch-jobs";
import { supplierHolds } from "../tables";

type Hold = typeof supplierHolds.$inferSelect;

/** Holds a supplier that is out of funds, or notes that an order got through again. */
export function holdWrites(shop: Shop, { attempt, order }: AttemptContext, report: SupplierReport): Write[] {
  const { supplier } = attempt;
  if (report.outcome === "out_of_funds") {
    const detail = `${supplierLabel(shop, supplier)}: ${report.reply}`;
    return [
      holdWrite(shop, supplier, { neededPesewas: order.costPesewas }),
      ...incidentWrites(shop, [{ kind: "supplier_out_of_funds", subject: supplier, detail }]),
      // Its waiting orders now go to their backups.
      ...jobWrites(shop, deliverWaitingJob, [null]),
    ];
  }
  const gotThrough =
    report.source === "send" && (report.outcome === "accepted" || report.outcome === "delivered");
  const isResumed = and(eq(supplierHolds.supplier, supplier), isNotNull(supplierHolds.resumedAtPesewas));
  return gotThrough ? [shop.db.update(supplierHolds).set({ resumedAtPesewas: null }).where(isResumed)] : [];
}

export function liftHoldWrites(
  shop: Shop,
  supplier: SupplierName,
  resumedAtPesewas: number | null,
  actorId: string | null = null,
): Write[] {
  return [
    holdWrite(shop, supplier, { neededPesewas: null, resumedAtPesewas }),
    ...closeIncidentWrites(shop, ["supplier_out_of_funds"], [supplier], actorId),
  ];
}

/** Asks each supplier that is out of funds for its balance, and lifts the hold on those that can pay again. */
export async function liftFundedHolds(shop: Shop): Promise<void> {
  const { db } = shop;
  const held = await db.select().from(supplierHolds).where(isNotNull(supplierHolds.neededPesewas));
  await Promise.all(
    held.map(async ({ supplier, neededPesewas, resumedAtPesewas }) => {
      const balance = (await supplierOf(shop, supplier)?.balance?.()) ?? null;
      // Its price may be above the cost on record, so sending resumes only once for a given balance.
      if (!balance || balance < (neededPesewas ?? 0) || balance === resumedAtPesewas) return;
      await commit(db, liftHoldWrites(shop, supplier, balance));
    }),
  );
}

function holdWrite({ db }: Shop, supplier: SupplierName, set: Partial<Hold>): Write {
  return db
    .insert(supplierHolds)
    .values({ ...set, supplier })
    .onConflictDoUpdate({ target: supplierHolds.supplier, set });
}
