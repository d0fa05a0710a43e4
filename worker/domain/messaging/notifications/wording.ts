import { formatCedis } from "#values/money";
import { plural } from "#values/text";

interface NotificationFacts {
  lot: string;
  subject: string;
  label: string;
  count: number;
  amountPesewas: number;
  detail: string;
}

export interface Wording {
  title: string;
  text: string;
  /** The page of its subject. An announcement has none. */
  path: string | null;
}

type Facts = NotificationFacts & { amount: string };

const topUpPage = "/home/topup";
const statementPage = "/home/statement";
const earningsPage = "/home/store/earnings";
const backInEarnings = "The money is back in your earnings.";

/** The keys are stored, and programs read them from the API, so never rename one. */
const wordings = {
  announcement: ({ detail }) => ({ title: "Announcement", text: detail, path: null }),
  problem_replied: ({ subject, label, detail }) => ({
    title: "The shop replied to your report",
    text: `${label}\n${detail}`,
    path: `/home/orders/${subject}`,
  }),
  problem_closed: ({ subject, label, detail }) => ({
    title: "Your report was closed",
    text: `${label}\n${detail}`.trim(),
    path: `/home/orders/${subject}`,
  }),
  orders_rejected: (facts) => returnedOrders(facts, "rejected"),
  orders_refunded: (facts) => returnedOrders(facts, "refunded"),
  top_up_approved: ({ subject, amount }) => ({
    title: "Top-up approved",
    text: `${amount} was added to your wallet for top-up ${subject}.`,
    path: topUpPage,
  }),
  top_up_declined: ({ subject, count, amount, detail }) => ({
    title: count === 1 ? "Top-up declined" : `${count} top-ups declined`,
    text: withReason(
      `Top-up ${subject} of ${amount} ${count === 1 ? "was" : `and ${count - 1} more were`} declined.`,
      detail,
      "Contact support if you paid.",
    ),
    path: topUpPage,
  }),
  top_up_reversed: ({ subject }) => ({
    title: "Top-up reversed",
    text: `The network took back money that you sent for top-up ${subject}. Contact support if this is wrong.`,
    path: statementPage,
  }),
  payment_credited: ({ subject, amount, detail }) => ({
    title: "Payment received",
    text: `${amount} was added to your wallet. ${detail && `Nothing was bought with it. ${detail}`}`.trim(),
    path: `/home/payments/${subject}`,
  }),
  payment_reversed: ({ subject, amount }) => ({
    title: "Payment reversed",
    text: `Paystack sent back ${amount} of your payment ${subject}. Contact support if this is wrong.`,
    path: statementPage,
  }),
  payout_paid: ({ subject, amount }) => ({
    title: "Payout paid",
    text: `Your payout ${subject} of ${amount} was paid.`,
    path: earningsPage,
  }),
  // An admin records a payment by hand first, and only then sends it.
  payout_by_hand: ({ subject, amount }) => ({
    title: "Payout approved",
    text: `An admin sends your payout ${subject} of ${amount} by hand. Contact support if it does not arrive.`,
    path: earningsPage,
  }),
  payout_declined: ({ subject, amount, detail }) => ({
    title: "Payout declined",
    text: withReason(`Your payout ${subject} of ${amount} was declined. ${backInEarnings}`, detail),
    path: earningsPage,
  }),
  payout_failed: ({ subject, amount }) => ({
    title: "Payout failed",
    text: `Your payout ${subject} of ${amount} did not go through. ${backInEarnings}`,
    path: earningsPage,
  }),
  wallet_credited: ({ amount, detail }) => ({
    title: "Wallet credited",
    text: withReason(`The shop added ${amount} to your wallet.`, detail),
    path: statementPage,
  }),
  wallet_debited: ({ amount, detail }) => ({
    title: "Wallet debited",
    text: withReason(`The shop took ${amount} from your wallet.`, detail),
    path: statementPage,
  }),
  debt_recorded: ({ amount, detail }) => ({
    title: "Debt recorded",
    text: withReason(`Your wallet could not cover ${amount}. Money that comes in repays it first.`, detail),
    path: statementPage,
  }),
  debt_repaid: ({ amount, detail }) => ({
    title: "Debt repayment",
    text: `${amount} went from your wallet to your debt. ${detail}`,
    path: statementPage,
  }),
  debt_written_off: ({ amount, detail }) => ({
    title: "Debt written off",
    text: `The shop wrote off ${amount} of your debt. ${detail}`,
    path: statementPage,
  }),
} satisfies Record<string, (facts: Facts) => Wording>;

export type NotificationKind = keyof typeof wordings;
export const notificationKinds = Object.keys(wordings) as NotificationKind[];

export function wordingOf(kind: NotificationKind, facts: NotificationFacts): Wording {
  return wordings[kind]({ ...facts, amount: formatCedis(facts.amountPesewas) });
}

/** It has no `detail` when the orders' reasons differ. */
function returnedOrders(facts: Facts, how: "rejected" | "refunded"): Wording {
  const { lot, subject, label, count, amount, amountPesewas, detail } = facts;
  const returned = amountPesewas > 0 ? ` ${amount} was returned to your wallet.` : "";
  if (count === 1) {
    const text = withReason(`${label}.${returned}`, detail);
    return { title: `Order ${how}`, text, path: `/home/orders/${subject}` };
  }
  return {
    title: `${plural(count, "order")} ${how}`,
    text: withReason(`${label}, and ${plural(count - 1, "other")}.${returned}`, detail),
    path: lot ? `/home/lots/${lot}` : `/home/my-transactions?status=${how}`,
  };
}

function withReason(text: string, reason: string, otherwise = ""): string {
  return `${text}\n${reason ? `Reason: ${reason}` : otherwise}`.trim();
}
