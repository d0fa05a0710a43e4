import { setTimeout } from "node:timers/promises";
import { type Bench, median, type Row } from "../bench";
import { perSecond } from "../client";
import { withDeliveringShop } from "./delivering-shop";
import { PURCHASE_MS } from "./slow-suppliers";

/** How long a single buyer waits behind other people's orders. */
export const turns: Bench = async () => [
  await withDeliveringShop(async (shop) => {
    const agents = shop.buyers.slice(0, 5);
    await Promise.all(agents.map((agent) => agent.send("POST", "/order/bulk", { rows: shop.lines(500) })));
    return singleBuyers("A single buyer behind five 500-order lists", shop);
  }),
  await withDeliveringShop(async (shop) => {
    const rows = shop.lines(200);
    await perSecond(rows.length, 20, (n) => shop.buyers[0].send("POST", "/order/create", rows[n]));
    return singleBuyers("A single buyer behind 200 single orders of one agent", shop);
  }),
];

/** Five buyers come one after another. The first comes at once, while the fewest slots are open. */
async function singleBuyers(measure: string, { buyers, lines, sent, count }): Promise<Row> {
  const waits: number[] = [];
  for (const buyer of buyers.slice(5)) {
    const [line] = lines(1);
    const paidAt = performance.now();
    await buyer.send("POST", "/order/create", line);
    waits.push(((await sent([line]))[0].from - paidAt) / PURCHASE_MS);
    await setTimeout(300);
  }
  const behind = await count("orders where status = 'pending' and holder_kind is null");
  const longest = Math.max(...waits);
  return {
    measure,
    value: `sent within ${longest.toFixed(2)} reply times at worst, ${median(waits).toFixed(2)} at the median, with ${behind} orders still waiting`,
    goal: "2",
    holds: longest <= 2 && behind > 0,
  };
}
