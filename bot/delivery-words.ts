import {
  type DeliveryNotice,
  type DeliveryOutlook,
  networkNotice,
  orderNotices,
} from "#domain/fulfilment/delivery-times";
import type { BuyerOrder } from "#domain/selling/orders";
import { networks } from "#values/networks";

const marks: Record<DeliveryNotice["state"], string> = { usual: "⏱", delayed: "⚠️", paused: "⏸" };

/** Before payment: a line for each network of these rows of which something is known. */
export function deliveryLines(outlook: DeliveryOutlook, rows: readonly { network: string }[]): string[] {
  return networks
    .filter((network) => rows.some((row) => row.network === network))
    .flatMap((network) => networkNotice(outlook, network) ?? [])
    .map(toLine);
}

/** After payment: how long the open ones of these orders should take. */
export function waitLines(outlook: DeliveryOutlook, orders: readonly BuyerOrder[]): string[] {
  return orderNotices(outlook, orders).map(toLine);
}

function toLine({ state, message }: DeliveryNotice): string {
  return `${marks[state]} ${message}`;
}
