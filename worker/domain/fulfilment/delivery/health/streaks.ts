// Whether a supplier's latest sends show that it is down.

import type { SupplierReport } from "../attempts/attempt";

/** What the reply to a send says about the supplier. */
export type SendResult = "accepted" | "delivered" | "unknown" | "unknown_upstream" | "refused" | "neutral";

export interface Send {
  /** Null while the reply is awaited. */
  result: SendResult | null;
  buyer: string;
}

/** Sent one after another, these are an outage. Two can be chance. */
export const unknownsInARow = 3;
/** So are this many with only unanswered sends between them. With four calls in flight, eight orders are caught at most. */
const unknownsWithGaps = 5;
/** A few refusals of one buyer's orders are more likely bad numbers than an outage. */
export const buyersRefused = 5;
/** Too many in a row to be bad numbers, even from one buyer. One agent may place nearly every order. */
const ordersRefused = 20;

export function resultOf({ outcome, isRateLimited }: SupplierReport): SendResult {
  if (outcome === "accepted" || outcome === "repeat") return "accepted";
  if (outcome === "delivered") return outcome;
  const isFault = outcome === "unknown" || outcome === "unknown_upstream" || outcome === "refused";
  return isFault && !isRateLimited ? outcome : "neutral";
}

export function isGood(result: SendResult | null): boolean {
  return result === "accepted" || result === "delivered";
}

/**
 * Whether the supplier itself has stopped answering. `sends` are in the order of sending, the latest first,
 * because time-outs arrive together and long after the good replies that were sent between them.
 */
export function isUnreachable(sends: readonly Send[]): boolean {
  return hasUnknownStreak(sinceLastGood(sends), ["unknown"]);
}

/** As `isUnreachable`, for one network's sends: its orders are being lost or refused. */
export function isFailingNetwork(sends: readonly Send[]): boolean {
  const latest = sinceLastGood(sends);
  const refused = latest.filter(({ result }) => result === "refused");
  return (
    hasUnknownStreak(latest, ["unknown", "unknown_upstream"]) ||
    refused.length >= ordersRefused ||
    new Set(refused.map(({ buyer }) => buyer)).size >= buyersRefused
  );
}

function sinceLastGood(sends: readonly Send[]): readonly Send[] {
  const end = sends.findIndex(({ result }) => isGood(result));
  return end < 0 ? sends : sends.slice(0, end);
}

/** A send that is still awaited may yet go well, so it breaks a short streak. */
function hasUnknownStreak(sends: readonly Send[], counted: readonly SendResult[]): boolean {
  let [inARow, inAll] = [0, 0];
  for (const { result } of sends) {
    if (result === null) inARow = 0;
    else if (counted.includes(result)) [inARow, inAll] = [inARow + 1, inAll + 1];
    if (inARow >= unknownsInARow || inAll >= unknownsWithGaps) return true;
  }
  return false;
}
