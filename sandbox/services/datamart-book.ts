import { toCedis } from "#values/money";
import type { Network } from "#values/networks";
import type { Surroundings } from "../stand-in";
import { type BookOrder, OrderBook } from "./order-book";

/** DataMart's oddities, each a switch on its book, with the words that the sandbox's page gives it. */
export const DATAMART_SWITCHES = {
  completesAtOnce: "Say that an order is completed as soon as it is bought",
  replacesTelecelReferences: "File a Telecel order under another reference, and so miss its repeat",
  refusesSameBundle: "Refuse the same bundle for the same number within 5 minutes",
  upstreamTimesOut: "Send the bundle, keep no record, and answer “Could not complete your purchase”",
  upstreamFails: "Send nothing, and answer “Unable to process your order”",
  saysInProgress: "Answer a repeated call with “still in progress”",
  failsPackageList: "Fail to give the package list",
  failsNumberCheck: "Fail to check numbers",
  checksNumbersSlowly: "Take 2 seconds to check numbers",
};

export type DataMartBook = OrderBook & Record<keyof typeof DATAMART_SWITCHES, boolean>;

export const NETWORKS = new Map<string, Network>([
  ["YELLO", "MTN"],
  ["TELECEL", "Telecel"],
  ["AT_PREMIUM", "AirtelTigo"],
]);

const SIZES = {
  MTN: [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30, 40, 50, 100],
  Telecel: [5, 8, 10, 12, 15, 20, 25, 30, 35, 40, 45, 50, 100],
  AirtelTigo: [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 25, 30, 40, 50],
};

/** It starts as DataMart usually behaves. */
export function openDataMartBook(
  around: Surroundings,
  notify: (order: BookOrder) => Promise<number>,
): DataMartBook {
  return Object.assign(new OrderBook(around, { notify, sizes: SIZES }), {
    // Its replies always state a limit. This one is too high to be met by chance.
    callsAMinute: 6000,
    completesAtOnce: true,
    replacesTelecelReferences: true,
    refusesSameBundle: false,
    upstreamTimesOut: false,
    upstreamFails: false,
    saysInProgress: false,
    failsPackageList: false,
    failsNumberCheck: false,
    checksNumbersSlowly: false,
  });
}

/** What a purchase's reply, a look-up and a webhook all say of an order. */
export function orderFields(
  book: OrderBook,
  order: BookOrder,
): { id: string; transactionId: string; network: string; capacity: number; price: number } {
  const id = (book.bought.lastIndexOf(order) + 1).toString(16).padStart(24, "0");
  const [capacity, price] = [Number.parseInt(order.offer, 10), toCedis(order.costPesewas)];
  return { id, transactionId: `TRX-${id}`, network: order.network, capacity, price };
}

export function error(status: number, message: string, more: object = {}): Response {
  return Response.json({ status: "error", message, ...more }, { status });
}
