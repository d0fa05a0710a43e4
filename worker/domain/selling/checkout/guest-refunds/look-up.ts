import type { Shop } from "#domain/kernel";
import { runCommand } from "#domain/money/wallet";
import { dayMs, hourMs } from "#values/dates";
import { isStillOwed } from "#values/guest-refunds";
import { guestAccountId } from "#values/guests";
import { ok, type Result, refuse } from "#values/result";
import { changePayment, type PaymentChange } from "../change-payment";
import { paymentPort, type RefundReport } from "../gateway";
import { unfinishedRefundIds } from "../gateway-reports";
import { type PaymentRecord, readRecord } from "../history";
import { askAbout, recordSeen, underOtherKey } from "../other-key";
import type { Payment } from "../payment";
import { chargeChange } from "../verify-payment";
import type { GuestRefundRow } from "./guest-refund";
import { changeGuestRefund, moveTo, noChange, problemChange } from "./move";
import { askSettlesMs, needsDetails, seenChange, unseenChange } from "./other-key";
import { isWithPaystack, ownRefundStatus } from "./own-refund";
import { confirmGuestRefundCommand } from "./pay";

/** How long a state may last before an admin is asked, and what they are then told. */
const deadlines: Partial<Record<GuestRefundRow["state"], { ms: number; problem: string }>> = {
  due: { ms: hourMs, problem: "The refund has not been sent for an hour. The shop keeps trying." },
  unknown: {
    ms: askSettlesMs,
    problem:
      "Paystack's reply was lost, and it lists no such refund. Asking again could pay twice, so check Paystack's dashboard and record what it shows.",
  },
  // Paystack promises ten working days.
  pending: {
    ms: 16 * dayMs,
    problem:
      "Paystack has had this refund for over ten working days. Check its dashboard, or ask its support.",
  },
};

/** Brings a guest's refund up to date with Paystack, and sends nothing. A refusal says that Paystack gave no list. */
export async function lookUpGuestRefund(shop: Shop, payment: Payment): Promise<Result<unknown>> {
  const listed = await listRefunds(shop, payment);
  const changed = await changeGuestRefund(shop, payment.reference, (record) => {
    const row = record.guestRefund;
    if (!row || !isStillOwed(row.state)) return ok(noChange);
    if (listed === underOtherKey) return ok(unseenChange(shop, record, row));
    const news = listed.ok && (reportedChange(shop, record, row, listed.value) ?? seenChange(record, row));
    return ok(news || overdueChange(shop, record, row));
  });
  if (!changed.ok) return changed;
  await confirmIfPaid(shop, changed.value);
  return listed;
}

/** Books the shop's own refund once Paystack has paid it. Until then the guest is still owed. */
export async function confirmIfPaid(shop: Shop, record: PaymentRecord): Promise<void> {
  const row = record.guestRefund;
  if (!row || !isStillOwed(row.state) || ownRefundStatus(record) !== "processed") return;
  // The command decides again, and after a refusal the sweep does.
  await runCommand(shop, confirmGuestRefundCommand, {
    userId: guestAccountId,
    actorId: null,
    input: { reference: row.paymentReference },
  });
}

/** Stores the payment's refunds in its history. Unlike `verifyPayment`, it lists them whatever the payment's status. */
async function listRefunds(shop: Shop, payment: Payment): Promise<Result<RefundReport[]>> {
  const { reference, createdAt } = payment;
  const gateway = paymentPort.of(shop);
  // A payment of an earlier release has no key id, though its refund may.
  const keyId = payment.keyId ?? (await readRecord(shop, reference)).guestRefund?.keyId ?? null;
  const verified = await askAbout(shop, { reference, keyId });
  if (verified === "unseen") return underOtherKey;
  if (!gateway || !verified) return refuse("card_not_offered", "The shop has no Paystack key.");
  if (!("amount" in verified))
    return refuse("card_unavailable", "Paystack does not confirm this payment just now.");
  await recordSeen(shop, payment);
  const charge = { reference, chargeId: verified.id };
  const listed = await gateway.listRefunds({ ...charge, since: createdAt });
  if (listed.outcome !== "listed")
    return refuse("card_unavailable", "Paystack did not list this payment's refunds.");
  // A refund that Paystack has named can be read by its id, even if the list lacks it.
  const unlisted = unfinishedRefundIds(await readRecord(shop, reference)).filter(
    (id) => !listed.refunds.some((refund) => refund.id === id),
  );
  const found = await Promise.all(unlisted.map((id) => gateway.findRefund(id, charge)));
  const refunds = [...listed.refunds, ...found.filter((refund) => refund !== undefined)];
  await changePayment(shop, reference, (before) => chargeChange(before, verified, refunds));
  return ok(refunds);
}

function reportedChange(
  shop: Shop,
  record: PaymentRecord,
  row: GuestRefundRow,
  listed: RefundReport[],
): PaymentChange | undefined {
  const status = ownRefundStatus(record);
  if (status === "processed") return noChange;
  // The history keeps a refund's furthest stage, so only the list shows that the missing details were given.
  const hasResumed = listed.some(
    (refund) => refund.amount === row.askedPesewas && refund.status === "pending",
  );
  if (status === "pending" || (status === "needs_attention" && hasResumed)) {
    return row.state === "pending"
      ? undefined
      : moveTo(shop, record, "pending", "Paystack is sending the guest's refund.");
  }
  if (status === "needs_attention" && row.state !== "needs_details") {
    return moveTo(shop, record, "needs_details", needsDetails, { problem: needsDetails });
  }
  if (status !== "failed" || !isWithPaystack(row)) return undefined;
  const problem = "The refund failed at Paystack, so the guest did not get it.";
  return moveTo(shop, record, "failed", problem, { problem });
}

function overdueChange({ now }: Shop, record: PaymentRecord, row: GuestRefundRow): PaymentChange {
  const limit = deadlines[row.state];
  return limit && row.problem === "" && now() - row.changedAt >= limit.ms
    ? problemChange(record, limit.problem)
    : noChange;
}
