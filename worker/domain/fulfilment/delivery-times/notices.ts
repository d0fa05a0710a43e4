// What a buyer is told, in the same words at every door.

import type { NewNumberWait } from "#domain/fulfilment/number-check";
import type { BuyerOrder, WaitingOrder } from "#domain/selling/orders";
import { groupBy } from "#values/group-by";
import { afa, type Network } from "#values/networks";
import { isOpen } from "#values/statuses";
import { plural } from "#values/text";
import { lateAfterMs, workingMs } from "./estimate";
import type { DeliveryOutlook } from "./outlook";

export const deliveryStates = ["usual", "delayed", "paused"] as const;

export interface DeliveryNotice {
  state: (typeof deliveryStates)[number];
  message: string;
}

export interface NetworkNotice extends DeliveryNotice {
  /** For a product's card, where a bare "2 days" would read as how long the bundle lasts. */
  label: string;
  /** Null unless the state is `usual`. 0 is under a minute. */
  usualMinutes: number | null;
}

export interface WaitNotice extends DeliveryNotice {
  /** How long until the wait is longer than usual, if that is still to come. */
  lateInMs?: number;
}

/** What a list is allowed for each further order, which is about the time of one call to a supplier. */
const listTurnMs = 3000;
/** A shorter list goes out about as fast as one order. */
const longList = 20;

/** For before payment. Null when too little is known, and while the shop is closed, which has its own notice. */
export function networkNotice(outlook: DeliveryOutlook, network: Network): NetworkNotice | null {
  if (outlook.closure) return null;
  const { isPaused, isDelayed, usualMinutes } = outlook.of(network);
  if (isPaused) {
    const message = `${nameOf(network)} are paused. You can still order, and it will be sent when they resume.`;
    return { state: "paused", label: "Paused", usualMinutes: null, message };
  }
  if (isDelayed) {
    const message = `${nameOf(network)} are delayed. You can still order, but it may take longer than usual.`;
    return { state: "delayed", label: "Delayed", usualMinutes: null, message };
  }
  if (usualMinutes === null) return null;
  const { words, label } = describeMinutes(usualMinutes);
  return { state: "usual", label, usualMinutes, message: `${nameOf(network)} usually take ${words}.` };
}

/** For after payment: a notice for each network on which one of a lot's orders is open. */
export function orderNotices(
  outlook: DeliveryOutlook,
  lot: readonly BuyerOrder[],
  newNumbers: NewNumberWait | null = null,
): WaitNotice[] {
  return waitNotices(
    outlook,
    lot.filter(({ status }) => isOpen(status)),
    newNumbers,
  );
}

/** As `orderNotices`, for orders that are known to be open. */
export function waitNotices(
  outlook: DeliveryOutlook,
  waiting: readonly WaitingOrder[],
  newNumbers: NewNumberWait | null = null,
): WaitNotice[] {
  const notices = [...groupBy(waiting, ({ network }) => network).values()].flatMap((same) => {
    const order = same.find(({ isTaken }) => !isTaken) ?? same[0];
    return (order && waitNotice(outlook, order)) ?? [];
  });
  const distinct = [...new Map(notices.map((notice) => [notice.message, notice])).values()];
  const stillTrue = distinct.filter(({ state }) => state === "paused" || !newNumbers?.coversAll);
  return withReassurance(
    newNumbers ? [...stillTrue, { state: "delayed", message: newNumbers.message }] : stillTrue,
  );
}

/** It is said once, after the last warning. */
function withReassurance(notices: WaitNotice[]): WaitNotice[] {
  const last = notices.findLast(({ state }) => state !== "usual");
  return notices.map((notice) =>
    notice === last ? { ...notice, message: `${notice.message} You do not need to buy again.` } : notice,
  );
}

function waitNotice(outlook: DeliveryOutlook, order: WaitingOrder): WaitNotice | undefined {
  const { network, isTaken, createdAt, lotSize } = order;
  const times = outlook.of(network);
  const name = nameOf(network);
  const warn = (state: WaitNotice["state"], message: string): WaitNotice => ({ state, message });
  if (!isTaken && outlook.closure) return warn("paused", "The shop is closed. Sending starts when it opens.");
  if (!isTaken && times.isPaused)
    return warn("paused", `${name} are paused. Sending starts when they resume.`);
  if (times.isPaused) return warn("delayed", `${name} are paused. What was already sent may arrive late.`);
  if (times.isDelayed) return warn("delayed", `${name} are taking longer than usual.`);
  if (times.usualMinutes === null) return undefined;

  const allowedMs = lateAfterMs(times.usualMinutes, times.isByHand) + (lotSize - 1) * listTurnMs;
  // An order that has been sent can arrive while the shop is closed, so its clock does not stop.
  const waitedMs = outlook.closure ? outlook.at - createdAt : workingMs(createdAt, outlook.at, times);
  if (waitedMs >= allowedMs)
    return warn(
      "delayed",
      `${lotSize > 1 ? "Part of this list" : "This order"} is taking longer than usual.`,
    );
  const inTurn =
    lotSize >= longList && !times.isByHand ? " A list goes out in turn, so a long one takes longer." : "";
  const message = `${name} usually take ${describeMinutes(times.usualMinutes).words}.${inTurn}`;
  return { state: "usual", message, lateInMs: allowedMs - waitedMs };
}

function nameOf(network: Network): string {
  return network === afa ? "AFA registrations" : `${network} deliveries`;
}

function describeMinutes(minutes: number): { words: string; label: string } {
  if (minutes === 0) return { words: "under a minute", label: "In <1 min" };
  if (minutes < 60) return { words: `about ${plural(minutes, "minute")}`, label: `In ~${minutes} min` };
  const hours = minutes / 60;
  const span = hours < 24 ? plural(hours, "hour") : plural(hours / 24, "day");
  return { words: `about ${span}`, label: `In ~${span.replace("hour", "hr")}` };
}
