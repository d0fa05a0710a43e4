import { type Bench, inTurns } from "./bench";
import { call, oneGb, perSecond, traders } from "./client";
import { noServices, startInstrumented } from "./instrumented";

const CLIENTS = 32;
const REQUESTS = 600;

export const throughput: Bench = async () => {
  const shop = await startInstrumented({ metered: false, settings: noServices });
  try {
    const db = await shop.database();
    await db.exec("create table bare (id integer primary key, body text)");
    const { buyers } = await traders(shop, 200);
    const [bare, purchases] = await inTurns(
      3,
      async () => {
        // What the purchases left to do must not slow the Worker that they are compared with.
        while (await db.prepare("select 1 from jobs where run_at <= ?").bind(Date.now()).first());
        return perSecond(REQUESTS, CLIENTS, () => call(`${shop.url}/__bare`, "", "POST", oneGb));
      },
      () => perSecond(REQUESTS, CLIENTS, (n) => buyers[n % buyers.length].buy()),
    );
    return [
      {
        measure: "Purchases a second, against a bare Worker's inserts",
        value: `${(purchases / bare).toFixed(2)}× (${purchases.toFixed(0)} against ${bare.toFixed(0)})`,
        goal: "at least 0.4×",
        holds: purchases / bare >= 0.4,
      },
    ];
  } finally {
    await shop.stop();
  }
};
