import { insertRows, type Shop, type Write } from "#domain/kernel";
import { beforeAndAfter, type Order, type OrdersChange, type PlacedOrder } from "#domain/selling/orders";
import { dayOf } from "#values/dates";
import { groupBy } from "#values/group-by";
import { countsAsSale, type Figures, sumFigures } from "./figures";
import { type Channel, customerTotals, salesTotals } from "./tables";

/** What one order adds to its agent's totals, or takes from them. */
interface Sale extends Figures {
  agentId: string;
  channel: Channel;
  day: string;
  receiver: string;
  name: string | null;
}

const addFigures = `count = count + excluded.count, takings_pesewas = takings_pesewas + excluded.takings_pesewas,
  profit_pesewas = profit_pesewas + excluded.profit_pesewas`;

export function placedSalesWrites(_shop: Shop, placed: readonly PlacedOrder[]): Write[] {
  return totalWrites(placed.flatMap(saleOf));
}

/** Subtracts the orders as they were, and adds them as they are now. For a delivery these cancel out, so nothing is written. */
export function changedSalesWrites(_shop: Shop, { steps }: OrdersChange): Write[] {
  const counted = (order: Order): Sale[] => (countsAsSale(order) ? saleOf(order) : []);
  const sales = beforeAndAfter(steps).flatMap(({ before, after }) => [
    ...counted(before).map(negated),
    ...counted(after),
  ]);
  // An old order must not bring back a name that a later list has replaced.
  return totalWrites(sales.map((sale) => ({ ...sale, name: null })));
}

/** Nothing for an order that no agent sold. */
function saleOf(order: PlacedOrder): Sale[] {
  const { storeId, pricePesewas, commissionPesewas = 0, resalePesewas, receiver } = order;
  const sale = (agentId: string, channel: Channel, takingsPesewas: number, profitPesewas: number): Sale[] => {
    const [day, name] = [dayOf(order.createdAt), order.customerName ?? null];
    return [{ agentId, channel, day, receiver, name, count: 1, takingsPesewas, profitPesewas }];
  };
  if (storeId) return sale(storeId, "store", pricePesewas, commissionPesewas);
  return resalePesewas ? sale(order.userId, "wallet", resalePesewas, resalePesewas - pricePesewas) : [];
}

function negated(sale: Sale): Sale {
  return { ...sale, count: -1, takingsPesewas: -sale.takingsPesewas, profitPesewas: -sale.profitPesewas };
}

function totalWrites(sales: Sale[]): Write[] {
  const byPeriod = sales.flatMap((sale) =>
    (sale.channel === "store" ? [sale.day, "ever"] : [sale.day]).map((period) => ({ ...sale, period })),
  );
  const periods = merged(byPeriod, ({ agentId, period, channel }) => `${agentId} ${period} ${channel}`);
  const customers = merged(sales, ({ agentId, receiver }) => `${agentId} ${receiver}`);
  return [
    ...insertRows(salesTotals, periods, `on conflict do update set ${addFigures}`),
    ...insertRows(
      customerTotals,
      customers,
      `on conflict do update set ${addFigures}, name = coalesce(excluded.name, name)`,
    ),
  ];
}

/** One row for each key, with the last name given. A key whose figures come to nothing gets none. */
function merged<Row extends Sale>(rows: Row[], keyOf: (row: Row) => string): Row[] {
  return [...groupBy(rows, keyOf).values()].flatMap((same) => {
    const row = same.findLast(({ name }) => name) ?? same[0];
    const sums = sumFigures(same);
    return row && Object.values(sums).some(Boolean) ? [{ ...row, ...sums }] : [];
  });
}
