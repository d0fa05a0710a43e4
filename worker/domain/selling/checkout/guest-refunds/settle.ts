// What an admin does about a guest's refund.
import { auditWrite, type Shop } from "#domain/kernel";
import {
  type Change,
  defineCommand,
  restoreStop,
  runCommand,
  stoppedAfterRestore,
} from "#domain/money/wallet";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { type GuestRefundAction, type GuestRefundState, isStillOwed } from "#values/guest-refunds";
import { isGuests } from "#values/guests";
import { formatCedis, parseCedis } from "#values/money";
import { allOk, ok, type Refusal, type Result, refuse } from "#values/result";
import { parseText } from "#values/text";
import { type PaymentChange, paymentWrites } from "../change-payment";
import type { RefundReport } from "../gateway";
import { isUnderWay, newReports } from "../gateway-reports";
import { type PaymentRecord, readRecord, toRecord } from "../history";
import { findPayment, noSuchPayment } from "../payment";
import { refundFacts } from "./facts";
import { type GuestRefundRow, owedOf, refuseOtherAmount } from "./guest-refund";
import { lookUpGuestRefund } from "./look-up";
import { returnMismatchChange } from "./mismatch";
import { moveTo, startJobWrites } from "./move";
import { obstacleOf } from "./obstacle";
import { isWithPaystack } from "./own-refund";
import { outcomeTransfer } from "./pay";
import { actionsFor, type ListedGuestRefund, toListedRefund } from "./review";

export interface Settlement {
  action: GuestRefundAction;
  /** Required for a payment by hand, such as its transaction ID. Only admins see it. */
  note?: string | undefined;
  /** What the admin saw as owed, in cedis. */
  amount?: string | number | undefined;
  idempotencyKey?: string | undefined;
}

export type SettlementInput = {
  reference: string;
  action: GuestRefundAction;
  note: string;
  seenPesewas: number | null;
};

/** `reference` is the payment's. Returns the refund as it then stands. */
export async function settleGuestRefund(
  shop: Shop,
  admin: User,
  reference: string,
  { action, note, amount, idempotencyKey }: Settlement,
): Promise<Result<ListedGuestRefund>> {
  if (!isAdmin(admin)) return adminsOnly;
  const typed = allOk({
    note: parseText(note, { field: "note", label: "A note", maxLength: 200, optional: action !== "by_hand" }),
    seenPesewas: amount === undefined ? ok(null) : parseCedis(amount),
  });
  if (!typed.ok) return typed;
  const payment = await findPayment(shop, reference);
  if (!payment) return noSuchPayment;
  if (!isGuests(payment)) return nothingOwed;
  // What Paystack knows may overrule the admin. Its silence does not, since paying by hand is the way round that.
  if (payment.status !== "open") await lookUpGuestRefund(shop, payment);
  const done = await runCommand(shop, settleGuestRefundCommand, {
    userId: payment.userId,
    actorId: admin.id,
    input: { reference: payment.reference, action, ...typed.value },
    idempotencyKey,
  });
  if (!done.ok) return done;
  await shop.wakeRunners();
  const { guestRefund } = await readRecord(shop, payment.reference);
  return guestRefund ? ok(toListedRefund(guestRefund)) : nothingOwed;
}

const nothingOwed = refuse("wrong_status", "Nothing is owed to a guest for this payment.");

/** The state after each action, and how the history and the audit log word it after "An admin". */
const effects = {
  send: { state: "due", did: "started the refund" },
  by_hand: { state: "paid_by_hand", did: "paid by hand the refund" },
  found_paid: { state: "paid", did: "found that Paystack has paid the refund" },
  found_none: { state: "failed", did: "found that Paystack does not have the refund" },
  offer: { state: "offered", did: "found that the bundle will not arrive, and offered the refund" },
  keep: { state: "kept", did: "found that the bundle arrived, and cancelled the refund" },
} as const satisfies Record<GuestRefundAction, { state: GuestRefundState; did: string }>;

export const settleGuestRefundCommand = defineCommand({
  kind: "settle_guest_refund",
  reads: (db, { reference }: SettlementInput) => refundFacts(db, reference),
  decide(shop, { owner, actorId, input }, facts): Result<Change<object>> {
    if (restoreStop.from(facts.stop).isStopped) return stoppedAfterRestore;
    const record = toRecord(facts);
    const row = record.guestRefund;
    if (!row)
      return record.payment.status === "mismatch"
        ? returnMismatchChange(shop, actorId, record, input)
        : nothingOwed;
    const refusal = refuseAction(record, row, input);
    if (refusal) return refusal;

    const { state, did } = effects[input.action];
    const note = input.note === "" ? "" : `: ${input.note}`;
    const words = `${did} of ${formatCedis(owedOf(row))} to ${row.payerPhone ?? "a guest"} for ${row.reference}${note}`;
    const isOutcome = state === "paid" || state === "paid_by_hand" || state === "kept";
    return ok({
      transfers: isOutcome ? [outcomeTransfer(row, state)] : [],
      writes: [
        ...paymentWrites(shop, actorId, record, actionChange(shop, record, row, input, `An admin ${words}.`)),
        ...(state === "due" ? startJobWrites(shop, input.reference) : []),
        auditWrite(shop, actorId, words, owner.id),
      ],
      receipt: {},
    });
  },
  readBack: () => ({}),
});

function refuseAction(
  record: PaymentRecord,
  row: GuestRefundRow,
  { action, seenPesewas }: SettlementInput,
): Refusal | undefined {
  if (!isStillOwed(row.state)) return refuse("already_decided", "This refund is already settled.");
  if (!actionsFor(row).includes(action)) {
    if (row.state === "held") return refuse("may_still_deliver", "First say whether the bundle arrived.");
    const isStarted = isWithPaystack(row) || row.state === "due";
    const why = isStarted
      ? "Paystack may be sending this refund, so nothing can take its place."
      : "This refund has moved on. Look at it again.";
    return refuse("wrong_status", why);
  }
  const obstacle = ["send", "by_hand", "keep"].includes(action) && obstacleOf(record);
  if (obstacle) return refuse("wrong_status", obstacle);
  return refuseOtherAmount(seenPesewas, owedOf(row));
}

function actionChange(
  shop: Shop,
  record: PaymentRecord,
  row: GuestRefundRow,
  { action, note }: SettlementInput,
  detail: string,
): PaymentChange {
  const problem =
    action === "found_none" ? "Paystack does not have the refund, so the guest did not get it." : "";
  const change = moveTo(shop, record, effects[action].state, detail, { note, problem });
  if (action === "found_none")
    return { ...change, entries: [...change.entries, ...newReports(record, failedReports(record, row))] };
  if (action !== "found_paid") return change;
  // It counts among the payment's refunds from now on, so that a later chargeback is not taken for it.
  const found = newReports(record, [{ kind: "refund", amount: row.askedPesewas, status: "processed" }]);
  return { ...change, entries: [...change.entries, ...found] };
}

/** Ends each report that has this refund under way, which would otherwise bar any other way of paying the guest. */
function failedReports(
  { history }: PaymentRecord,
  { askedPesewas, isUnseen }: GuestRefundRow,
): RefundReport[] {
  return history.flatMap(({ report }) =>
    isUnseen && report?.kind === "refund" && report.amount === askedPesewas && isUnderWay(report)
      ? { ...report, status: "failed" }
      : [],
  );
}
