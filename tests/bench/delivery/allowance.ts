import { setTimeout } from "node:timers/promises";
import type { Bench } from "../bench";
import { withDeliveringShop } from "./delivering-shop";

const CALLS_A_MINUTE = 60;
const MINUTES = 4;
/** One call in twenty. */
const FEW = 0.05;

/** DataMart's replies state its limit, and Hubnet's do not. The owner has set neither. */
const suppliersTried = [
  { name: "datamart", label: "DataMart, which states it", network: "MTN" },
  { name: "hubnet", label: "Hubnet, which does not", network: "AirtelTigo" },
];

/** No order is ever finished, so look-ups compete for the allowance throughout. */
export const allowance: Bench = () =>
  withDeliveringShop(async ({ suppliers, buyers, lines, route }) => {
    for (const { name, network } of suppliersTried) {
      Object.assign(suppliers[name], { callsAMinute: CALLS_A_MINUTE, holdsDeliveries: true });
      await route(network, name);
      await buyers[0].send("POST", "/order/bulk", { rows: lines(500, network) });
    }
    await setTimeout(MINUTES * 60_000);
    return suppliersTried.map(({ name, label }) => {
      const calls = suppliers.calls.filter(({ supplier }) => supplier === name);
      const turnedAway = calls.filter(({ status }) => status === 429).length;
      const used = suppliers[name].bought.length / (CALLS_A_MINUTE * MINUTES);
      return {
        measure: `A supplier that allows 60 calls a minute: ${label}`,
        value: `${used.toFixed(2)} of the allowance used for sends; ${turnedAway} of ${calls.length} calls got a 429`,
        goal: "0.7, and few 429s",
        holds: used >= 0.7 && turnedAway <= FEW * calls.length,
      };
    });
  });
