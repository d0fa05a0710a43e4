import { groupBy } from "#values/group-by";
import { isGuests } from "#values/guests";
import type { Refusal } from "#values/result";

export const MOVE_STATUSES = ["processing", "completed", "rejected"] as const;
export type MoveStatus = (typeof MOVE_STATUSES)[number];

type Wording = { verb: string; variant: "soft" | "softDanger"; warning: string; done: string };

export const MOVES: Record<MoveStatus, Wording> = {
  processing: {
    verb: "Process",
    variant: "soft",
    warning: "The buyer sees that you are sending it, and can no longer cancel.",
    done: "marked as processing",
  },
  completed: {
    verb: "Complete",
    variant: "soft",
    warning: "Complete only what has been delivered. This is final.",
    done: "completed",
  },
  rejected: {
    verb: "Reject",
    variant: "softDanger",
    warning: "This is final.",
    done: "rejected and refunded",
  },
};

/** The words that finish "Order … " or "3 orders … ". A guest has no wallet, so is not refunded at once. */
export function describeMoved(status: MoveStatus, moved: readonly { userId: string }[]): string {
  const guests = moved.filter(isGuests).length;
  if (status !== "rejected" || guests === 0) return MOVES[status].done;
  return guests < moved.length
    ? "rejected. Wallets are refunded, and each guest is owed the price"
    : `rejected. ${guests === 1 ? "The" : "Each"} guest is owed the price`;
}

/** What a move means for orders that a supplier has or is about to get. `suppliers` has a label for each such order. */
export function describeSuppliers(
  status: MoveStatus,
  suppliers: readonly string[],
  total: number,
): string | undefined {
  if (suppliers.length === 0) return undefined;
  const names = [...new Set(suppliers)].join(" and ");
  const [are, them] = suppliers.length === 1 ? ["is", "it"] : ["are", "them"];
  const all = total === 1 ? "This order is" : "These are";
  const which = suppliers.length === total ? all : `${suppliers.length} of these ${are}`;
  return status === "processing"
    ? `${which} queued for ${names}. Processing takes ${them} by hand: no supplier is sent ${them}, and you deliver ${them} yourself. You can undo that with “Give back”.`
    : `${which} with ${names}, which does not report deliveries. Complete ${them} once you have heard that the bundle arrived.`;
}

/** The Orders page, showing those that a supplier has accepted. */
export function toCompletePath(supplier: string): string {
  return `/admin/orders?${new URLSearchParams({ supplier, status: "processing", size: "50" })}`;
}

export function wordMoveRefusal(refusal: Refusal): Refusal {
  return refusal.field ? refusal : { ...refusal, message: `Error updating order status: ${refusal.message}` };
}

export type SkippedRow = { reference: string; refusal: { message: string } };

/** One line for each reason, naming the rows that were skipped for it. */
export function describeSkipped(skipped: readonly SkippedRow[]): string[] {
  return [...groupBy(skipped, ({ refusal }) => refusal.message)].map(
    ([message, rows]) => `${rows.map(({ reference }) => reference).join(", ")}: ${message}`,
  );
}
