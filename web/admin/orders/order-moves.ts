import { groupBy } from "#values/group-by";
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
    warning: "The price goes back to the buyer's wallet. This is final.",
    done: "rejected and refunded",
  },
};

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
