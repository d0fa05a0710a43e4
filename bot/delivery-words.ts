import {
  type DeliveryNotice,
  type DeliveryOutlook,
  networkNotice,
  orderNotices,
} from "#domain/fulfilment/delivery-times";
import type { NewNumberWait } from "#domain/fulfilment/number-check";
import type { BuyerOrder } from "#domain/selling/orders";
import { networks } from "#values/networks";

const marks: Record<DeliveryNotice["state"], string> = { usual: "⏱", delayed: "⚠️", paused: "⏸" };

type Row = { network: string; isNewNumber?: boolean | null };

/** Before payment: a line for each network of these rows of which something is known. */
export function deliveryLines(outlook: DeliveryOutlook, rows: readonly Row[]): string[] {
  return networks.flatMap((network) => {
    const notice = networkNotice(outlook, network);
    // A new number does not get the usual time.
    const applies = (row: Row): boolean =>
      row.network === network && !(row.isNewNumber && notice?.state === "usual");
    return notice && rows.some(applies) ? toLine(notice) : [];
  });
}

/** After payment: how long the open ones of these orders should take. */
export function waitLines(
  outlook: DeliveryOutlook,
  orders: readonly BuyerOrder[],
  newNumbers: NewNumberWait | null,
): string[] {
  return orderNotices(outlook, orders, newNumbers).map(toLine);
}

function toLine({ state, message }: DeliveryNotice): string {
  return `${marks[state]} ${message}`;
}
