import { setTimeout } from "node:timers/promises";
import { type Bench, inTurns, timeMs } from "./bench";
import { oneGb, traders } from "./client";
import { noServices, startInstrumented } from "./instrumented";

/** Lets the work that follows a purchase end before the next is timed. */
const REST_MS = 300;

export const lot: Bench = async () => {
  const shop = await startInstrumented({ metered: false, settings: noServices });
  try {
    const [buyer] = (await traders(shop, 1)).buyers;
    const rows = Array.from({ length: 1000 }, (_, n) => ({ ...oneGb, receiver: `0${240000000 + n}` }));
    const rested = (work) => () => setTimeout(REST_MS).then(() => timeMs(work));
    const [singleMs, lotMs] = await inTurns(
      9,
      rested(buyer.buy),
      rested(() => buyer.send("POST", "/order/bulk", { rows })),
    );
    return [
      {
        measure: "A 1,000-row lot, against a single purchase",
        value: `${(lotMs / singleMs).toFixed(1)}× (${lotMs.toFixed(0)} against ${singleMs.toFixed(1)} ms)`,
        goal: "at most 30×",
        holds: lotMs / singleMs <= 30,
      },
    ];
  } finally {
    await shop.stop();
  }
};
