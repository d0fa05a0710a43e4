import { defineSetting } from "#domain/kernel";
import { type Refusal, refuse } from "#values/result";

/**
 * A restore rewinds the books, but not money that the shop has sent. So it stops payouts, moves of earnings and
 * guests' refunds until an admin has reconciled them.
 */
export const restoreStop = defineSetting("restore_stop", { isStopped: false });

export const stoppedAfterRestore: Refusal = refuse(
  "stopped_after_restore",
  "Payouts, moves of earnings and guests' refunds are paused while the shop checks its records. Nothing is lost, so please try again later.",
);
