import { readOrderList } from "#domain/selling/order-lists";
import { sizeOfOffer } from "#values/sizes";
import { DEMO_PRICES } from "../../sandbox/demo/prices";
import { succeeded } from "./results";

export const catalog = Object.entries(DEMO_PRICES).map(([network, prices]) => ({
  network,
  status: "available",
  packages: prices.map(([offer]) => ({ offer, sizeMb: sizeOfOffer(offer) })),
}));

export async function rowsOf(list, network = "MTN") {
  return succeeded(await readOrderList(list, { network, catalog })).rows;
}

/** Each row as `0240000011 MTN 5GB`, or `problem`. */
export function inBrief(rows): string[] {
  return rows.map((row) => (row.problem ? "problem" : `${row.receiver} ${row.network} ${row.offer}`));
}
