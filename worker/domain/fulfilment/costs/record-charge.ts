import { sql } from "drizzle-orm";
import { isOutstanding, type RecordedReport } from "#domain/fulfilment/delivery";
import { isCredibleCharge } from "#domain/fulfilment/suppliers";
import type { Shop, Write } from "#domain/kernel";
import { selectedJobWrites } from "#domain/kernel/outbox";
import { soldAtCost } from "#domain/selling/orders";
import { reviewChargesJob } from "./report-charges";
import { bundleCharges } from "./tables";

/** Notes a report's charge against its bundle. While the figures stay the same, an order writes no row. */
export function chargeWrites(shop: Shop, { attempt, order, report, state }: RecordedReport): Write[] {
  const stated = report.chargePesewas;
  const isStanding = state === "delivered" || isOutstanding({ state });
  if (stated === undefined || stated === attempt.chargePesewas || !isStanding) return [];
  const isCredible = isCredibleCharge(stated, order);
  const row = {
    supplier: attempt.supplier,
    network: order.network,
    offer: order.offer,
    isCredible,
    chargePesewas: Math.round(stated),
    costPesewas: soldAtCost(order),
    hasLost: isCredible && stated > order.pricePesewas - order.commissionPesewas,
  };
  const { supplier, network, offer } = bundleCharges;
  const isSameCharge = sql`charge_pesewas = excluded.charge_pesewas`;
  const isNoNewLoss = sql`has_lost >= excluded.has_lost`;
  return [
    shop.db
      .insert(bundleCharges)
      .values(row)
      .onConflictDoUpdate({
        target: [supplier, network, offer, bundleCharges.isCredible],
        set: {
          chargePesewas: row.chargePesewas,
          costPesewas: row.costPesewas,
          hasLost: sql`excluded.has_lost or (${isSameCharge} and has_lost)`,
          isDismissed: sql`is_dismissed and ${isSameCharge} and ${isNoNewLoss}`,
        },
        setWhere: sql`not (${isSameCharge} and ${isNoNewLoss} and cost_pesewas = excluded.cost_pesewas)`,
      }),
    // `changes()` counts the rows that the statement above wrote.
    ...selectedJobWrites(shop, reviewChargesJob, sql`select 'shop' as subject where changes() > 0`),
  ];
}
