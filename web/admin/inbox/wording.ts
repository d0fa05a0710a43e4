import type { Remedy, Trouble } from "#domain/office/inbox/remedies";

type Wording = { label: string; effect: string; done: string; danger?: boolean };

export const REMEDIES: Record<Remedy, Wording> = {
  look_up: {
    label: "Ask the supplier",
    effect: "This only asks. Nothing is bought.",
    done: "Asking the supplier",
  },
  delivered: {
    label: "It was delivered",
    effect:
      "Say so only after checking with the supplier or the receiver. The order is completed, and that is final.",
    done: "Completed",
  },
  not_bought: {
    label: "It was not bought",
    effect:
      "Say so only when the supplier has confirmed it. The order can then be sent again or refunded, so a mistake costs you the bundle.",
    done: "Released",
    danger: true,
  },
  was_sent: {
    label: "Was delivered",
    effect:
      "Say so only after checking with the supplier, your own records or the receiver. Each order is completed, and that is final.",
    done: "Completed",
  },
  not_sent: {
    label: "Was never sent",
    effect:
      "Say so only if no supplier, batch or person has sent it. It then waits its turn like a new order, so a mistake costs you the bundle.",
    done: "Released",
    danger: true,
  },
  retry: { label: "Retry", effect: "Each is sent again under a new reference.", done: "Queued again" },
  by_hand: {
    label: "Take by hand",
    effect: "No supplier is sent it. Deliver it yourself, then complete it under Orders.",
    done: "Taken by hand",
  },
  reject: {
    label: "Reject",
    effect: "The price goes back to the buyer's wallet. This is final.",
    done: "Rejected and refunded",
    danger: true,
  },
  resume: { label: "Resume sending", effect: "What was waiting is sent now.", done: "Resumed" },
  dismiss: { label: "Dismiss", effect: "It leaves this list. The order does not change.", done: "Dismissed" },
  run_again: {
    label: "Try again",
    effect: "A message whose reply was lost may arrive twice.",
    done: "Queued again",
  },
  discard: { label: "Discard", effect: "It is never tried again.", done: "Discarded", danger: true },
};

/** What it means, and what to do first. */
export const ADVICE: Record<Trouble, string> = {
  work_paused:
    "No order, look-up, SMS, e-mail or Telegram alert goes out. Resuming sends new orders and asks the suppliers about the held ones, which stay held.",
  restored_order:
    "Nothing sends, batches or cancels these. Once you resume, those that a supplier knows settle by themselves. Check the rest against your own records.",
  restored_top_up:
    "These are never credited automatically. Check the payment, and what the user has bought since the backup, then approve or decline it.",
  books_differ: "Open the books to see the differences. This leaves the list when a check finds none.",
  unknown_outcome:
    "The reply was lost. The shop keeps asking where it can, and never buys or refunds on a guess.",
  failed_after_delivery: "Ask the receiver. If the bundle never came, open the order and refund it.",
  accepted_unexpectedly:
    "It may still be delivered. Stop any delivery by hand, or ask a supplier to cancel, before it is paid for twice.",
  delivered_unexpectedly: "The receiver may have both the bundle and the money, or two bundles.",
  payment_mismatch:
    "Each says what was credited and what is left to do. Credit on the payment's page; refund at Paystack.",
  payment_disputed: "A dispute that is not answered at Paystack in time counts as accepted.",
  payment_refunded: "Once money that was credited has gone back, open the payment and book the reversal.",
  momo_reversed: "The wallet can go on spending until you take the money back under Mobile money.",
  momo_withheld:
    "Its payer has asked for it back. Take it from the wallet under Mobile money, before it is spent.",
  momo_fork:
    "A false payment may have been credited. Check the account's statement, then enter its true balance.",
  momo_gap:
    "Payments behind it are not credited. Confirm or dismiss it under Mobile money, or enter the true balance.",
  momo_silent: "Check that the phone is on and online, and that the forwarding app is running.",
  supplier_out_of_funds: "Its orders wait, and go out by themselves once it is funded.",
  supplier_low_balance: "Fund it before orders start to wait.",
  network_paused: "The network may be down. Orders queue until you resume.",
  supplier_refused: "These were certainly not bought.",
  long_wait: "A new number can wait three days. These are never sent twice.",
  job_dead: "Fix the cause, then try again.",
  job_failing: "The shop tries again by itself, less and less often.",
};
