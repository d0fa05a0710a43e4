import { setTimeout } from "node:timers/promises";
import { sumOf } from "#values/money";
import type { Bench, Row } from "../bench";
import { SLOTS, until, withDeliveringShop } from "./delivering-shop";
import { PURCHASE_MS } from "./slow-suppliers";

const LIST = 500;
const hang = { oneIn: 20, ms: 20_000 };
const AWAITING = 2000;
/** After 30 seconds with no send, a supplier is back to four slots. */
const SLOTS_CLOSE_MS = 31_000;

/** How fast one list goes out, against the most that its slots allow. */
export const pace: Bench = async () => {
  const plain = await withDeliveringShop(sendList);
  const hanging = await withDeliveringShop((shop) => {
    let purchases = 0;
    shop.suppliers.purchaseMs = () => (++purchases % hang.oneIn === hang.oneIn / 2 ? hang.ms : PURCHASE_MS);
    return sendList(shop);
  });
  const busy = await withDeliveringShop(async (shop) => {
    await leaveAwaitingLookUps(shop);
    return sendList(shop);
  });
  const kept = busy.perSecond / plain.perSecond;
  return [
    againstLimit("Sending a 500-order list", plain),
    againstLimit("The same with 5% of calls hanging 20 s", hanging),
    {
      measure: "The same list while 2,000 orders await look-ups",
      value: `${kept.toFixed(2)} of its pace without them (${busy.perSecond.toFixed(1)} a second, with ${busy.otherCalls} look-ups beside it; at most ${busy.peak} calls in flight)`,
      goal: "0.8, and look-ups go on",
      holds: kept >= 0.8 && busy.otherCalls > 0 && busy.peak <= SLOTS,
    },
  ];
};

/** It is timed from the payment until one reply time after the last order reached the supplier. */
async function sendList({ suppliers, buyers, lines, sent }) {
  const rows = lines(LIST);
  const paidAt = performance.now();
  suppliers.peakInFlight = 0;
  await buyers[0].send("POST", "/order/bulk", { rows });
  const calls = await sent(rows);
  const lastAt = calls.at(-1).from;
  await until("Every call has ended", () => calls.every(({ to }) => to));
  // A hanging call holds its slot only until the shop stops waiting, so that is its reply time.
  const meanReplyMs = sumOf(calls, ({ from, to }) => to - from) / LIST;
  return {
    perSecond: (LIST / (lastAt + PURCHASE_MS - paidAt)) * 1000,
    limit: (SLOTS / meanReplyMs) * 1000,
    peak: suppliers.peakInFlight,
    otherCalls: suppliers.calls.filter(({ receiver, from }) => !receiver && from > paidAt && from < lastAt)
      .length,
  };
}

/**
 * Has the supplier accept orders for new numbers, which it never finishes, and makes all their look-ups due.
 * The list then starts as it does in an idle shop, on the fewest slots.
 */
async function leaveAwaitingLookUps({ suppliers, buyers, lines, count, db }): Promise<void> {
  suppliers.purchaseMs = () => 0;
  for (const buyer of buyers.slice(1, 1 + AWAITING / LIST)) {
    const rows = lines(LIST);
    for (const { receiver } of rows) suppliers.datamart.unlisted.add(receiver);
    await buyer.send("POST", "/order/bulk", { rows });
  }
  await until(
    "The earlier orders are accepted",
    async () => (await count("orders where status = 'processing'")) === AWAITING,
  );
  suppliers.purchaseMs = () => PURCHASE_MS;
  await setTimeout(SLOTS_CLOSE_MS);
  await db.prepare("update jobs set run_at = ? where kind = 'follow_attempt'").bind(Date.now()).run();
}

function againstLimit(measure: string, { perSecond, limit, peak }): Row {
  return {
    measure,
    value: `${(perSecond / limit).toFixed(2)} of the limit (${perSecond.toFixed(1)} against ${limit.toFixed(1)} a second; at most ${peak} calls in flight)`,
    goal: "0.8",
    holds: perSecond / limit >= 0.8 && peak <= SLOTS,
  };
}
