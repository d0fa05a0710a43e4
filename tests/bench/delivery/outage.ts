import { setTimeout } from "node:timers/promises";
import { type Bench, type Row, timeMs } from "../bench";
import { perSecond } from "../client";
import { until, withDeliveringShop } from "./delivering-shop";

const ORDERS = 120;
/** Long enough for every unknown order's first look-up, and several probes, to fail. */
const OUTAGE_MS = 90_000;

/** DataMart answers 503 and later returns, with Hubnet behind it. No admin does anything. */
export const outage: Bench = async () => [
  ...(await withDeliveringShop(async (shop) => {
    const { suppliers, buyers, lines } = shop;
    await shop.route("MTN", "datamart", "hubnet");
    suppliers.datamart.faults.set("down");
    const rows = lines(ORDERS);
    await perSecond(ORDERS, 10, (n) => buyers[n % buyers.length].send("POST", "/order/create", rows[n]));
    return rideOut("Supplier down, 120 orders arrive", shop, ORDERS, 8);
  })),
  ...(await withDeliveringShop(async (shop) => {
    const { suppliers, buyers, lines } = shop;
    await shop.route("MTN", "datamart", "hubnet");
    await buyers[0].send("POST", "/order/bulk", { rows: lines(2 * ORDERS) });
    await until("Half of the list is sent", () => suppliers.datamart.bought.length >= ORDERS);
    suppliers.datamart.faults.set("down");
    const inFlight = suppliers.inFlight("datamart");
    return rideOut(`Supplier fails in mid-list, with ${inFlight} in flight`, shop, 2 * ORDERS, inFlight + 4);
  })),
];

async function rideOut(
  measure: string,
  { suppliers, count },
  total: number,
  maxUnknown: number,
): Promise<Row[]> {
  await setTimeout(OUTAGE_MS);
  const unknown = await count("attempts where state = 'unknown'");
  const delivered = await count("orders where status = 'completed'");
  suppliers.datamart.faults.clear();
  const backMs = await timeMs(() =>
    until(
      "Every order is delivered",
      async () => (await count("orders where status = 'completed'")) === total,
    ),
  );
  return [
    {
      measure,
      value: `${unknown} left unknown, and ${delivered} of ${total} delivered`,
      goal: `at most ${maxUnknown}, and the rest delivered`,
      holds: unknown <= maxUnknown && unknown + delivered === total,
    },
    {
      measure: "It returns",
      value: `the rest were delivered within ${(backMs / 1000).toFixed(0)} s`,
      goal: "120 s",
      holds: backMs <= 120_000,
    },
  ];
}
