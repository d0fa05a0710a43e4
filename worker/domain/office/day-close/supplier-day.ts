import { and, eq, inArray, sql } from "drizzle-orm";
import { type SupplierName, supplierPort } from "#domain/fulfilment/suppliers";
import type { RowsOf, Shop } from "#domain/kernel";
import { type SupplierFigures, supplierFigures, type Tally } from "#domain/office/reports";
import { supplierBalanceDays, supplierTotals } from "#tables/fulfilment/delivery/totals";
import { orders } from "#tables/selling/orders";
import { sumOf } from "#values/money";
import { type Day, during } from "./day";

export interface SupplierDay {
  name: SupplierName;
  label: string;
  /** What it was sent on the day, which is how its own statement counts. */
  sent: SupplierFigures;
  /** The cost of its share of the day's sales, which is how Profit counts. */
  sold: Tally;
  /** Those of the sales that it charged another amount for than their cost on record, and how much more in all. */
  differing: Tally;
}

export interface Spending {
  suppliers: SupplierDay[];
  /** The cost on record of the day's sales that a person has delivered or taken up, and of those that nobody has. */
  byHand: Tally;
  unsent: Tally;
}

const { costPesewas, expectedCostPesewas } = orders;
/** An order that its supplier failed stays `processing`, so only its holder shows that a person has it. */
const isByHand = sql`${orders.status} = 'completed' or ${orders.holderKind} in ('person', 'batch')`;

export function spendingReads(shop: Shop, day: Day) {
  const { db } = shop;
  const names = supplierPort.services(shop).map(({ name }) => name);
  const onDay = (table: typeof supplierTotals | typeof supplierBalanceDays) =>
    and(inArray(table.supplier, names), eq(table.day, day.name));
  return {
    attempts: db.select().from(supplierTotals).where(onDay(supplierTotals)),
    balances: db.select().from(supplierBalanceDays).where(onDay(supplierBalanceDays)),
    costs: db
      .select({
        source: sql<string>`coalesce(${orders.supplier}, iif(${isByHand}, 'hand', 'unsent'))`.as("source"),
        count: sql<number>`count(*)`.as("sold"),
        costPesewas: sql<number>`sum(${costPesewas})`.as("cost"),
        differing: sql<number>`count(nullif(${costPesewas} - ${expectedCostPesewas}, 0))`.as("differing"),
        differencePesewas: sql<number>`coalesce(sum(${costPesewas} - ${expectedCostPesewas}), 0)`.as(
          "difference",
        ),
      })
      .from(orders)
      .where(
        and(during(day, orders.createdAt), sql`+${orders.status} != 'rejected' and not ${orders.isRefunded}`),
      )
      .groupBy(sql`source`),
  };
}

export function spendingOf(
  shop: Shop,
  { attempts, balances, costs }: RowsOf<ReturnType<typeof spendingReads>>,
): Spending {
  const soldBy = (name: string): Pick<SupplierDay, "sold" | "differing"> => {
    const own = costs.filter(({ source }) => source === name);
    const sum = (figure: Exclude<keyof (typeof own)[number], "source">): number =>
      sumOf(own, (row) => row[figure]);
    return {
      sold: { count: sum("count"), valuePesewas: sum("costPesewas") },
      differing: { count: sum("differing"), valuePesewas: sum("differencePesewas") },
    };
  };
  const suppliers = supplierPort.services(shop).map(({ name, label }): SupplierDay => {
    const isOwn = ({ supplier }: { supplier: string }): boolean => supplier === name;
    return {
      name,
      label,
      sent: supplierFigures(attempts.filter(isOwn), balances.filter(isOwn)),
      ...soldBy(name),
    };
  });
  return {
    suppliers: suppliers.filter(({ sent, sold }) => sent.sent > 0 || sold.count > 0 || sent.balance),
    byHand: soldBy("hand").sold,
    unsent: soldBy("unsent").sold,
  };
}
