// A refund of the price is only a part of its payment, so Paystack would pay a repeat as well. The state therefore
// becomes `unknown` before the call, only the run that made that change calls, and a lost reply is looked up.
import { commit, newId, read, type Shop } from "#domain/kernel";
import { done, handle } from "#domain/kernel/outbox";
import { restoreStop } from "#domain/money/wallet";
import { isStillOwed } from "#values/guest-refunds";
import { formatCedis } from "#values/money";
import { ok } from "#values/result";
import { changePayment, type PaymentChange } from "../change-payment";
import { paymentPort, type RefundAnswer } from "../gateway";
import { isUnderWay, newReports, refundedAmount, refundsOf } from "../gateway-reports";
import { type PaymentRecord, toRecord } from "../history";
import { guestRefundJob } from "../jobs";
import { unbookedAmount } from "../reversal";
import { refundFacts } from "./facts";
import { type GuestRefundRow, offerEndOf, owedOf } from "./guest-refund";
import { confirmIfPaid, lookUpGuestRefund } from "./look-up";
import { changeGuestRefund, moveTo, noChange } from "./move";
import { obstacleOf } from "./obstacle";
import { failuresOf, ownRefundStatus } from "./own-refund";
import { problemWrites } from "./refund-writes";

const askKey = "guest refund asked";
/** A refusal that passes by itself is tried again a minute later, up to this many asks in all. */
const maxAsks = 10;

/** Takes a guest's refund one step on, whatever its state. The sweep brings it back while there is more to do. */
export const followGuestRefund = handle(guestRefundJob, async (shop, reference) => {
  const found = await read(shop.db, refundFacts(shop.db, reference));
  const { payment, guestRefund: row } = toRecord(found);
  if (!row || !isStillOwed(row.state)) return done;
  const isUnchosen = row.state === "held" || row.state === "offered";
  if (isUnchosen) await commit(shop.db, problemWrites(shop, null, row));
  if (restoreStop.from(found.stop).isStopped) return done;
  if (row.state === "offered" && shop.now() >= offerEndOf(row)) await endOffer(shop, reference);
  else if (isUnchosen && row.askedPesewas === 0) return done;
  // The list comes first, since an admin or the shop before a restore may have sent this refund already.
  if ((await lookUpGuestRefund(shop, payment)).ok) await sendIfDue(shop, reference);
  return done;
});

async function endOffer(shop: Shop, reference: string): Promise<void> {
  await changeGuestRefund(shop, reference, (record) => {
    const row = record.guestRefund;
    const hasEnded = row?.state === "offered" && shop.now() >= offerEndOf(row);
    return ok(
      hasEnded ? moveTo(shop, record, "due", "The guest made no choice, so the refund starts.") : noChange,
    );
  });
}

async function sendIfDue(shop: Shop, reference: string): Promise<void> {
  // It names this run, which so knows its own change even if the database's answer to that was lost.
  const key = `${askKey} ${newId(shop.random)}`;
  const changed = await changeGuestRefund(shop, reference, (record) => {
    const row = record.guestRefund;
    if (row?.state !== "due") return ok(noChange);
    return ok(obstacleOf(record) ? adoptChange(shop, record, row) : askChange(shop, record, row, key));
  });
  if (!changed.ok) return;
  const { history, guestRefund: row } = changed.value;
  const gateway = paymentPort.of(shop);
  if (!gateway || !row || !history.some((entry) => entry.key === key))
    return confirmIfPaid(shop, changed.value);
  const answer = await gateway.refund({
    reference,
    amountPesewas: row.askedPesewas,
    note: `Refund ${row.reference}`,
  });
  const after = await changePayment(shop, reference, (record) => answerChange(shop, record, answer));
  if (answer.outcome === "unknown") await lookUpGuestRefund(shop, after.payment);
  else await confirmIfPaid(shop, after);
}

function askChange(shop: Shop, record: PaymentRecord, row: GuestRefundRow, key: string): PaymentChange {
  const detail = `Paystack is asked to send the guest ${formatCedis(owedOf(row))}.`;
  const asked = { ...baselineOf(record, row), keyId: paymentPort.keyOf(shop)?.id ?? null };
  return { ...moveTo(shop, record, "unknown", detail, asked), entries: [{ key, detail }] };
}

/** An outside refund of exactly what is owed is this refund. Any other must end and be booked first. */
export function adoptChange(shop: Shop, record: PaymentRecord, row: GuestRefundRow): PaymentChange {
  const [owed, unbooked] = [owedOf(row), unbookedAmount(record)];
  const [underWay, ...others] = refundsOf(record).filter(isUnderWay);
  const isSame = underWay ? underWay.amount === owed && others.length + unbooked === 0 : unbooked === owed;
  if (!isSame || ownRefundStatus(record) === "processed") return noChange;
  const baseline = baselineOf(record, row);
  const detail = `Paystack already has a refund of ${formatCedis(owed)}, so no other is asked for.`;
  return moveTo(shop, record, "pending", detail, {
    ...baseline,
    sentBeforePesewas: baseline.sentBeforePesewas - unbooked,
  });
}

function baselineOf(
  record: PaymentRecord,
  row: GuestRefundRow,
): Pick<GuestRefundRow, "askedPesewas" | "sentBeforePesewas" | "failuresBefore"> {
  return {
    askedPesewas: owedOf(row),
    sentBeforePesewas: refundedAmount(refundsOf(record)),
    failuresBefore: failuresOf(record, owedOf(row)),
  };
}

/** A webhook may have come before the reply, and moved the refund on. */
function answerChange(shop: Shop, record: PaymentRecord, answer: RefundAnswer): PaymentChange {
  const row = record.guestRefund;
  if (!row || answer.outcome === "unknown") return noChange;
  if (answer.outcome === "accepted") {
    const { id, status } = answer;
    const entries = newReports(record, [{ kind: "refund", id, status, amount: row.askedPesewas }]);
    if (row.state !== "unknown") return { entries };
    const accepted = moveTo(shop, record, "pending", "Paystack has accepted the guest's refund.");
    return { ...accepted, entries: [...accepted.entries, ...entries] };
  }
  if (row.state !== "unknown") return noChange;
  const asks = record.history.filter(({ key }) => key.startsWith(askKey)).length;
  if (answer.reason === "unavailable" && asks < maxAsks) {
    return moveTo(shop, record, "due", "Paystack was busy and sent nothing, so it will be asked again.");
  }
  const why = answer.reason === "no_funds" ? ", since the shop's balance there is too low" : "";
  const refused = `Paystack refused the refund${why}. Nothing was sent.`;
  return moveTo(shop, record, "failed", refused, { problem: `${refused} ${answer.reply}`.slice(0, 900) });
}
