import {
  type Change,
  defineCommand,
  restoreStop,
  stoppedAfterRestore,
  type Transfer,
} from "#domain/money/wallet";
import { isStillOwed } from "#values/guest-refunds";
import { formatCedis } from "#values/money";
import { ok, type Result, refuse } from "#values/result";
import { paymentWrites } from "../change-payment";
import { toRecord } from "../history";
import { refundFacts } from "./facts";
import { type GuestRefundRow, owedOf } from "./guest-refund";
import { moveTo } from "./move";
import { ownRefundStatus } from "./own-refund";

/** The outcomes that have a transfer of their own. A correction has a purchase, and `reversed` a reversal. */
const transferKinds = {
  paid: "guest_refund",
  paid_by_hand: "guest_refund_by_hand",
  kept: "guest_refund_kept",
} as const;

export type PaidOutcome = keyof typeof transferKinds;

/** Takes what is owed out of the guests' wallet. */
export function outcomeTransfer(
  row: Pick<GuestRefundRow, "reference" | "payerPhone" | "amountPesewas" | "reversedPesewas">,
  outcome: PaidOutcome,
): Transfer {
  return {
    kind: transferKinds[outcome],
    cause: row.reference,
    amountPesewas: owedOf(row),
    memo: row.payerPhone ?? "",
  };
}

export const confirmGuestRefundCommand = defineCommand({
  kind: "confirm_guest_refund",
  reads: (db, { reference }: { reference: string }) => refundFacts(db, reference),
  decide(shop, _call, facts): Result<Change<object>> {
    if (restoreStop.from(facts.stop).isStopped) return stoppedAfterRestore;
    const record = toRecord(facts);
    const row = record.guestRefund;
    if (!row || !isStillOwed(row.state) || ownRefundStatus(record) !== "processed") {
      return refuse("wrong_status", "There is no paid refund to book.");
    }
    const detail = `Paystack has paid the guest's refund of ${formatCedis(owedOf(row))}.`;
    return ok({
      transfers: [outcomeTransfer(row, "paid")],
      writes: paymentWrites(shop, null, record, moveTo(shop, record, "paid", detail)),
      receipt: {},
    });
  },
  readBack: () => ({}),
});
