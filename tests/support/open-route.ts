import { vi } from "vitest";
import { setRoute } from "#domain/fulfilment/delivery";
import { type BuyAnswer, type SupplierName, supplierOf } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { openDelivery } from "./open-delivery";
import { succeeded } from "./results";

/** As `openDelivery`, with MTN going to each of these suppliers in turn. */
export async function openRoute(suppliers: SupplierName[] = ["datamart", "hubnet"]) {
  const opened = await openDelivery(suppliers[0]);
  const { shop, admin, sql } = opened;
  succeeded(await setRoute(shop, admin, "MTN", suppliers));
  await opened.runJobs();
  return {
    ...opened,
    /** The supplier and state of each of an order's attempts, oldest first. */
    tries: async ({ reference }: { reference: string }) =>
      (
        await sql("select supplier, state from attempts where order_reference = ? order by number", reference)
      ).map(({ supplier, state }) => `${supplier} ${state}`),
    details: async () => (await sql("select detail from concerns order by id")).map(({ detail }) => detail),
    /** Stores a supplier's MTN package list, as prices by size in MB, and keeps the shop from reading another. */
    async list(name: SupplierName, prices: Record<number, number>) {
      Object.assign(supplierOf(shop, name) ?? {}, { packages: undefined });
      await sql("delete from supplier_packages where supplier = ?", name);
      for (const [sizeMb, price] of Object.entries(prices)) {
        await sql("insert into supplier_packages values (?, 'MTN', ?, ?)", name, Number(sizeMb), price);
      }
    },
  };
}

/** The supplier's next purchases get these answers, and buy nothing. */
export function answerWith(
  { shop }: { shop: Shop },
  name: SupplierName,
  ...outcomes: BuyAnswer["outcome"][]
) {
  const supplier = supplierOf(shop, name);
  if (!supplier) throw new Error(`${name} is not connected`);
  const buy = vi.spyOn(supplier, "buy");
  for (const outcome of outcomes) buy.mockResolvedValueOnce({ outcome, reply: `Said ${outcome}` });
  return buy;
}
