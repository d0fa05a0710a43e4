import { type Bench, inTurns } from "./bench";
import { perSecond, traders } from "./client";
import { noServices, startInstrumented } from "./instrumented";

export const busyWallet: Bench = async () => {
  const shop = await startInstrumented({ settings: noServices });
  try {
    const [{ buy }] = (await traders(shop, 1)).buyers;
    let [alone, together] = [0, 0];
    await shop.measure(
      async () => {
        [alone, together] = await inTurns(
          3,
          () => perSecond(15, 1, buy),
          () => perSecond(300, 64, buy),
        );
      },
      { delayMs: 20 },
    );
    return [
      {
        measure: "One busy wallet, 20 ms a D1 call, against one purchase at a time",
        value: `${(together / alone).toFixed(1)}× (${together.toFixed(0)} against ${alone.toFixed(1)} a second)`,
        goal: "at least 5×",
        holds: together / alone >= 5,
      },
    ];
  } finally {
    await shop.stop();
  }
};
