import { and, eq } from "drizzle-orm";
import type { SupplierName } from "#domain/fulfilment/suppliers";
import { auditWrite, commit, read, type Shop, withRetries } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { catalogEditWrites, catalogQuery, productNews, toCatalog } from "#domain/selling/catalog";
import { ok, type Result, refuse } from "#values/result";
import { type CostChange, chargeReview, reviewReads } from "./charge-review";
import { chargeIncidentWrites, reviewChargesWrites } from "./report-charges";
import { bundleCharges } from "./tables";

const figuresChanged = refuse(
  "product_changed",
  "The figures changed before you confirmed, so nothing was done. Check them again.",
);

/**
 * Sets packages' costs to what their usual supplier charged, if the review is still the `version` that the admin
 * saw. Prices and past orders stay. It returns the changes made, which for a repeat are none.
 */
export async function updateCosts(
  shop: Shop,
  admin: User,
  supplier: SupplierName,
  version: string,
): Promise<Result<CostChange[]>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  return withRetries(shop, async () => {
    const rows = await read(db, reviewReads(db));
    const review = chargeReview(shop, rows, supplier);
    if (review.changes.length === 0) return ok([]);
    if (review.version !== version) return figuresChanged;
    const costs = new Map(review.changes.map(({ packageId, toPesewas }) => [packageId, toPesewas]));
    const catalog = rows.catalog.map(({ product, package: item }) => ({
      product,
      package: item && { ...item, costPesewas: costs.get(item.id) ?? item.costPesewas },
    }));
    const writes = [
      ...catalogEditWrites(
        shop,
        admin,
        toCatalog(rows.catalog),
        toCatalog(catalog),
        `as ${review.label} charged`,
      ),
      ...chargeIncidentWrites(shop, chargeReview(shop, { ...rows, catalog }, supplier), admin.id),
    ];
    const { saved } = await commit(db, writes, { saved: catalogQuery(db) });
    const changed = toCatalog(saved).filter(({ packages }) => packages.some(({ id }) => costs.has(id)));
    await shop.live.tellEveryone(productNews.of(changed));
    return ok(review.changes);
  });
}

/** Silences the differences that the admin saw, each until its charge changes. It returns how many. */
export async function dismissCharges(
  shop: Shop,
  admin: User,
  supplier: SupplierName,
  version: string,
): Promise<Result<number>> {
  if (!isAdmin(admin)) return adminsOnly;
  const { db } = shop;
  const review = chargeReview(shop, await read(db, reviewReads(db)), supplier);
  const { differences, label } = review;
  if (differences.length === 0) return ok(0);
  if (review.version !== version) return figuresChanged;
  // A charge that has changed since the read matches no row, and the review that follows reports it.
  const dismissals = differences.map(({ charge }) =>
    db
      .update(bundleCharges)
      .set({ isDismissed: true })
      .where(
        and(
          eq(bundleCharges.supplier, supplier),
          eq(bundleCharges.network, charge.network),
          eq(bundleCharges.offer, charge.offer),
          eq(bundleCharges.chargePesewas, charge.chargePesewas),
          eq(bundleCharges.hasLost, charge.hasLost),
        ),
      ),
  );
  const sentences = differences.map(({ sentence }) => sentence).join(" ");
  await commit(db, [
    ...dismissals,
    ...chargeIncidentWrites(shop, { ...review, differences: [] }, admin.id),
    ...reviewChargesWrites(shop),
    auditWrite(shop, admin.id, `dismissed ${label}'s charges. ${sentences}`),
  ]);
  return ok(differences.length);
}
