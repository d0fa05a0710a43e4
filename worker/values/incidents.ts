// An incident is something that the shop will not settle without an admin. To add a kind, give it an
// entry here and open it with `incidentWrites`. The admin pages, their counts and the bot read the entry.
import { connectionsPath } from "./connections";
import { pricesPath } from "./costs";
import { guestRefundsPath } from "./guest-refunds";
import { payoutPath } from "./payouts";
import { reconcilePath } from "./reconciliation";
import { whereThePriceGoes } from "./refunds";

export interface IncidentDefinition {
  /** What its subject names, and so which page it links to. */
  about:
    | "order"
    | "payment"
    | "top_up"
    | "payout"
    | "momo"
    | "supplier"
    | "network"
    | "books"
    | "job"
    | "shop";
  heading: string;
  /** What it means, and what to do first. */
  advice: string;
  /** Its subject is not an order, but it is about orders and holds no amount, so staff handle it too. */
  isForStaff?: boolean;
  /** The page of its own on which it is settled, and the button that leads there. */
  path?(subject: string): string;
  pathLabel?: string;
  /** The safe steps, which become its buttons. With none, it is settled on its subject's own page. */
  remedies?: readonly Remedy[];
  /** Whether its remedies are as safe for many incidents at once. */
  inBulk?: boolean;
  /** Its kind of Telegram alert, if not the usual one. With `order` it joins the alert of its order's list. */
  alertKind?: "balance" | "order" | "delivery";
}

/** It opens on the confirmation, if there is a cost to update. */
const costsPath = (supplier: string): string => `${pricesPath(supplier)}?confirm=costs`;

/** The most urgent come first, here and on the page. The keys are stored, so never rename one. */
const definitions = {
  restored_key: {
    about: "shop",
    heading: "Keys that the restore brought back",
    advice:
      "Each may have been replaced since the backup, so its service is off. Confirm, replace or remove them before you resume outgoing work.",
    path: () => connectionsPath,
    pathLabel: "Open Connections",
  },
  work_paused: {
    about: "shop",
    heading: "Outgoing work is paused after a restore",
    advice:
      "No order, look-up, SMS, e-mail or Telegram alert goes out. Resuming sends new orders and asks the suppliers about the held ones, which stay held.",
    remedies: ["resume"],
  },
  money_stopped: {
    about: "shop",
    heading: "Payouts and guests' refunds are stopped after a restore",
    advice:
      "A restore does not rewind money that was sent. These and moves of earnings wait until you have reconciled them, also after you resume other work.",
    path: () => reconcilePath,
    pathLabel: "Reconcile",
  },
  books_differ: {
    about: "books",
    heading: "The books do not add up",
    advice: "Open the books to see the differences. This leaves the list when a check finds none.",
  },
  momo_reversed: {
    about: "momo",
    heading: "A mobile-money payment was reversed",
    advice: "The wallet can go on spending until you take the money back under MoMo texts.",
  },
  momo_withheld: {
    about: "momo",
    heading: "A mobile-money payment is withheld, and may be reversed",
    advice: "Its payer has asked for it back. Take it from the wallet under MoMo texts, before it is spent.",
  },
  sold_at_loss: {
    about: "supplier",
    heading: "You are selling at a loss",
    advice: "The supplier charged more than a buyer paid. Update your costs, then raise your prices.",
    path: costsPath,
    pathLabel: "Review costs",
  },
  supplier_unknowns: {
    about: "supplier",
    heading: "Orders that a supplier may or may not have bought",
    advice:
      "The shop keeps asking where it can, and never buys or refunds on a guess. Open the list to send it to the supplier and record their answer.",
    isForStaff: true,
    path: unknownsPath,
    pathLabel: "Open the list",
    alertKind: "delivery",
  },
  // Only earlier releases open this, one for each order.
  unknown_outcome: {
    about: "order",
    heading: "Not known whether the supplier bought it",
    advice: "The reply was lost. The shop keeps asking where it can, and never buys or refunds on a guess.",
    remedies: ["look_up", "delivered", "not_bought"],
  },
  restored_order: {
    about: "order",
    heading: "Open in the backup, and may have been sent since",
    advice:
      "Nothing sends, batches or cancels these. Once you resume, those that a supplier knows settle by themselves. Check the rest against your own records.",
    remedies: ["was_sent", "not_sent"],
    inBulk: true,
  },
  restored_top_up: {
    about: "top_up",
    heading: "Pending in the backup, and may have been approved since",
    advice:
      "These are never credited automatically. Check the payment, and what the user has bought since the backup, then approve or decline it.",
  },
  failed_after_delivery: {
    about: "order",
    heading: "Reported failed after it was completed",
    advice: "Ask the receiver. If the bundle never came, open the order and refund it.",
    remedies: ["look_up", "dismiss"],
  },
  accepted_unexpectedly: {
    about: "order",
    heading: "With the supplier after it was refused or marked as not bought",
    advice:
      "It may still be delivered. Stop any delivery by hand, or ask a supplier to cancel, before it is paid for twice.",
    remedies: ["dismiss"],
  },
  delivered_unexpectedly: {
    about: "order",
    heading: "Delivered after it was refunded or taken back from the supplier",
    advice: "The receiver may have both the bundle and the money, or two bundles.",
    remedies: ["dismiss"],
  },
  payment_mismatch: {
    about: "payment",
    heading: "Paid with the wrong amount or currency",
    advice:
      "Each says what was credited and what is left to do. Credit it, or send a guest's back, on the payment's page.",
  },
  payment_disputed: {
    about: "payment",
    heading: "Disputed at Paystack",
    advice: "A dispute that is not answered at Paystack in time counts as accepted.",
  },
  payment_refunded: {
    about: "payment",
    heading: "Refund at Paystack",
    advice: "Once money that was credited has gone back, open the payment and book the reversal.",
  },
  payout_mismatch: {
    about: "payout",
    heading: "A transfer at Paystack does not match its payout",
    advice:
      "The agent may have been paid twice, or the wrong amount. Find the transfer in Paystack's dashboard.",
    path: payoutPath,
    pathLabel: "Open the payout",
    remedies: ["dismiss"],
  },
  payout_unknown: {
    about: "payout",
    heading: "A payout's transfer has not ended",
    advice:
      "It may have been sent, so do not pay it by hand. The shop keeps asking. If it stays, ask Paystack's support to complete or fail it. After a day you can record their answer on the payout.",
    path: payoutPath,
    pathLabel: "Open the payout",
  },
  payout_unseen: {
    about: "payout",
    heading: "A payout was sent under another Paystack key",
    advice:
      "It may have been paid, so the shop will not send it again. Put the old key back and it settles by itself. Or find it in the old account's dashboard, and record the answer on the payout, from ten minutes after it was sent.",
    path: payoutPath,
    pathLabel: "Open the payout",
  },
  payments_unseen: {
    about: "shop",
    heading: "Checkouts were started under another Paystack key",
    advice:
      "The shop cannot see whether they were paid. Most never are. Put the old key back and they settle by themselves. Or refund, in the old account's dashboard, any on the list that it shows as paid, and then dismiss this.",
    path: () => "/admin/payments?status=unseen",
    pathLabel: "Open the list",
    remedies: ["dismiss"],
  },
  guest_refund: {
    about: "payment",
    heading: "A guest is waiting for a refund",
    advice:
      "The shop never sends a refund twice, nor while the bundle may arrive. Each says what it needs from you.",
    path: (reference) => `${guestRefundsPath}?q=${reference}`,
    pathLabel: "Open the refund",
  },
  momo_fork: {
    about: "momo",
    heading: "Two mobile-money messages contradict each other",
    advice:
      "A false payment may have been credited. Check the account's statement, then enter its true balance.",
  },
  momo_gap: {
    about: "momo",
    heading: "A mobile-money message is missing or false",
    advice:
      "Payments behind it are not credited. Confirm or dismiss it under MoMo texts, or enter the true balance.",
  },
  momo_silent: {
    about: "momo",
    heading: "The mobile-money phone is silent",
    advice: "Check that the phone is on and online, and that the forwarding app is running.",
  },
  supplier_down: {
    about: "supplier",
    heading: "Supplier down",
    advice: "Its orders go to a backup, or queue. The shop keeps checking, and takes it back by itself.",
    remedies: ["try_now"],
  },
  supplier_out_of_funds: {
    about: "supplier",
    heading: "Supplier out of funds",
    advice: "Its orders go to a backup, or wait. Sending resumes by itself once it is funded.",
    remedies: ["resume"],
    alertKind: "balance",
  },
  // Only release 0.1.0 opens this.
  network_paused: {
    about: "network",
    heading: "Sending paused after repeated refusals",
    advice: "The network may be down. Orders queue until you resume.",
    remedies: ["resume"],
  },
  supplier_refused: {
    about: "order",
    heading: "Refused by the supplier",
    advice: "These were certainly not bought.",
    remedies: ["retry", "by_hand", "reject"],
    inBulk: true,
    alertKind: "order",
  },
  no_supplier: {
    about: "order",
    heading: "No supplier on its route can take it",
    advice: "These were not sent. Deliver them by hand, or change the route under Suppliers.",
    remedies: ["by_hand", "retry", "reject"],
    inBulk: true,
    alertKind: "order",
  },
  supplier_low_balance: {
    about: "supplier",
    heading: "Supplier's balance is low",
    advice: "Fund it before orders start to wait.",
    alertKind: "balance",
  },
  cost_differs: {
    about: "supplier",
    heading: "A supplier's charges differ from your costs",
    advice:
      "Profit already uses what was charged. Update your costs, so that you price from the true figures.",
    path: costsPath,
    pathLabel: "Review costs",
  },
  long_wait: {
    about: "order",
    heading: "Waiting a long time at the supplier",
    advice: "A new number can wait three days. These are never sent twice.",
    remedies: ["look_up", "dismiss"],
    inBulk: true,
  },
  checkout_flood: {
    about: "shop",
    heading: "A flood of unpaid checkouts",
    advice:
      "Someone may be sending payment prompts to strangers. Each number's prompts are capped, and nothing was closed. If it goes on, the store can change its link.",
    remedies: ["dismiss"],
  },
  reset_codes_used_up: {
    about: "shop",
    heading: "No more reset codes are being sent",
    advice:
      "The shop has sent as many in a day as it may, so someone may be asking for other people's. Codes go again as the day's count falls. Until then, make a reset link under Users for anyone who asks.",
    remedies: ["dismiss"],
  },
  bulk_sms_waiting: {
    about: "shop",
    heading: "SMS to many people are waiting",
    advice: "The SMS account can send nothing. Mend that, and they go on by themselves within half an hour.",
    remedies: ["dismiss"],
  },
  announcement_paused: {
    about: "shop",
    heading: "An announcement has stopped on its way",
    advice: "Mend the cause, then send it to the rest or stop it for good. Nobody gets it twice.",
    path: () => "/admin/announcements",
    pathLabel: "See announcements",
  },
  job_dead: {
    about: "job",
    heading: "Messages and other work that failed",
    advice: "Fix the cause, then try again.",
    remedies: ["run_again", "discard"],
    inBulk: true,
  },
  job_failing: {
    about: "job",
    heading: "Failing, and still being tried",
    advice: "The shop tries again by itself, less and less often.",
    remedies: ["run_again"],
    inBulk: true,
  },
} satisfies Record<string, IncidentDefinition>;

export type IncidentKind = keyof typeof definitions;
export const incidentKinds: Record<IncidentKind, IncidentDefinition> = definitions;
export const incidentKindNames = Object.keys(definitions) as IncidentKind[];

export function unknownsPath(supplier: string): string {
  return `/admin/attention/${supplier}`;
}

/** Failed jobs are read from the outbox. Every other kind is a row of the incidents table. */
export type StoredIncidentKind = Exclude<IncidentKind, `job_${string}`>;

/** A supplier has at most one of these open. They are settled on the page of its prices, or from the chat. */
export const chargeIncidentKinds: readonly StoredIncidentKind[] = ["sold_at_loss", "cost_differs"];

export function isAboutCharges(kind: string | null): boolean {
  return chargeIncidentKinds.some((one) => one === kind);
}

export function isStored(kind: IncidentKind): kind is StoredIncidentKind {
  return incidentKinds[kind].about !== "job";
}

/** A remedy's button, what its confirmation warns of, and what is said once it is done. */
type RemedyWording = { label: string; effect: string; done: string; danger?: boolean };

const wordings = {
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
    effect: `${whereThePriceGoes} This is final.`,
    done: "Rejected",
    danger: true,
  },
  resume: { label: "Resume sending", effect: "What was waiting is sent now.", done: "Resumed" },
  try_now: {
    label: "Try again now",
    effect: "One order is sent to it. If that goes well, the rest follow.",
    done: "Trying again",
  },
  dismiss: { label: "Dismiss", effect: "It leaves this list. Nothing else changes.", done: "Dismissed" },
  run_again: {
    label: "Try again",
    effect: "A message whose reply was lost may arrive twice.",
    done: "Queued again",
  },
  discard: { label: "Discard", effect: "It is never tried again.", done: "Discarded", danger: true },
} satisfies Record<string, RemedyWording>;

export type Remedy = keyof typeof wordings;
export const remedies: Record<Remedy, RemedyWording> = wordings;
export const remedyNames = Object.keys(wordings) as Remedy[];
