import type { GuestRefundAction, GuestRefundState } from "#values/guest-refunds";
import { formatPhone } from "#values/phone";
import type { Tone } from "../../ui/tone";

export const STATES: Record<GuestRefundState, { label: string; tone: Tone }> = {
  held: { label: "On hold", tone: "warning" },
  offered: { label: "Guest is choosing", tone: "neutral" },
  due: { label: "To be sent", tone: "info" },
  unknown: { label: "Not known yet", tone: "warning" },
  pending: { label: "With Paystack", tone: "info" },
  needs_details: { label: "Held up", tone: "danger" },
  failed: { label: "Failed", tone: "danger" },
  paid: { label: "Paid by Paystack", tone: "success" },
  paid_by_hand: { label: "Paid by hand", tone: "success" },
  corrected: { label: "Sent to another number", tone: "success" },
  reversed: { label: "Reversed at Paystack", tone: "neutral" },
  kept: { label: "Bundle arrived", tone: "neutral" },
};

type Wording = {
  label: string;
  effect: string;
  /** The confirming button, and then what is said once it is done. */
  confirm(amount: string, guest: string): string;
  done(amount: string, guest: string): string;
};

export const ACTIONS: Record<GuestRefundAction, Wording> = {
  send: {
    label: "Send it back",
    effect:
      "Paystack sends it to the number that paid, which takes 3 to 10 working days. The shop first checks that no refund is there already.",
    confirm: (amount, guest) => `Send ${amount} back to ${guest}`,
    done: (amount, guest) => `The refund of ${amount} to ${guest} has started.`,
  },
  by_hand: {
    label: "Record as paid by hand",
    effect:
      "This sends no money, and it is final. It stops every other way of paying the guest, so record it first and then send the money from your own phone.",
    confirm: (amount, guest) => `Record ${amount} as paid to ${guest}`,
    done: (amount, guest) => `${amount} is recorded as paid by hand to ${guest}.`,
  },
  found_paid: {
    label: "Paystack has paid it",
    effect: "Say so only if Paystack's dashboard shows this refund as processed. This is final.",
    confirm: (amount, guest) => `Record ${amount} as paid to ${guest}`,
    done: (amount, guest) => `${amount} is recorded as paid by Paystack to ${guest}.`,
  },
  found_none: {
    label: "Paystack does not have it",
    effect:
      "Say so only if Paystack's dashboard shows no such refund, or shows it as failed. You can then send it again or pay by hand, so a mistake pays the guest twice.",
    confirm: (amount) => `Record ${amount} as not sent`,
    done: (amount, guest) => `${amount} is recorded as not sent to ${guest}. Send it again, or pay by hand.`,
  },
  offer: {
    label: "Offer the refund",
    effect:
      "Say so only when you know that the bundle has not arrived and will not. The guest then takes the money or another bundle, so a mistake gives them both.",
    confirm: (amount, guest) => `Offer ${amount} to ${guest}`,
    done: (amount, guest) => `${amount} is offered to ${guest}.`,
  },
  keep: {
    label: "The bundle arrived",
    effect:
      "The guest has the bundle, so the shop keeps the payment, which Books shows on a line of its own. The order stays rejected and earns no commission. This is final.",
    confirm: (amount, guest) => `Keep ${amount} from ${guest}`,
    done: (amount, guest) => `The refund of ${amount} to ${guest} is cancelled.`,
  },
};

export function nameOfGuest({ payerPhone }: { payerPhone: string | null }): string {
  return payerPhone ? formatPhone(payerPhone) : "the guest";
}
