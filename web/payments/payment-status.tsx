import type { ReactElement } from "react";
import type { ShownPayment, ShownPrompt } from "#domain/selling/checkout";
import { isGuests } from "#values/guests";
import { formatCedis } from "#values/money";
import { type OpenPaymentState, openPaymentTexts } from "#values/open-payments";
import { formatPhone } from "#values/phone";
import { type PromptState, promptTexts, unconfirmedPromptText } from "#values/prompts";
import { Fact, MoneyFact } from "../ui/facts";
import { Badge } from "../ui/status-badge";
import type { Tone } from "../ui/tone";

type PaymentWording = { tone: Tone; label: string; text: string };

const WHILE_OPEN: Record<OpenPaymentState, Omit<PaymentWording, "text">> = {
  unpaid: { tone: "neutral", label: "Not paid yet" },
  under_way: { tone: "info", label: "Under way" },
  failed: { tone: "danger", label: "Failed" },
  being_returned: { tone: "warning", label: "Being returned" },
  unknown: { tone: "warning", label: "Not known yet" },
};

const WHILE_PROMPTING: Record<PromptState, Omit<PaymentWording, "text">> = {
  waiting: { tone: "info", label: "Waiting for approval" },
  needs_code: { tone: "info", label: "Needs a code" },
  failed: WHILE_OPEN.failed,
  expired: { tone: "neutral", label: "Not approved" },
  unknown: WHILE_OPEN.unknown,
};

type Props = { payment: ShownPayment; prompt?: ShownPrompt | null };

/** A payment's state, worded for its payer. */
export function paymentWording({ payment, prompt }: Props): PaymentWording {
  if (prompt?.state === "waiting" && !prompt.isConfirmed)
    return { ...WHILE_OPEN.unknown, text: unconfirmedPromptText };
  if (prompt) return { ...WHILE_PROMPTING[prompt.state], text: promptTexts[prompt.state] };
  const kept = formatCedis(payment.creditedPesewas - payment.keptFeePesewas);
  if (payment.reversedPesewas > 0) return afterReversal(payment);
  switch (payment.status) {
    case "open": {
      const state = payment.openState ?? "unknown";
      return { ...WHILE_OPEN[state], text: openPaymentTexts[state] };
    }
    case "paid":
    case "reversed":
      if (payment.orderReference)
        return {
          tone: "success",
          label: "Paid",
          text: "Your order is placed. Follow its delivery on the receipt.",
        };
      if (!payment.problem)
        return { tone: "success", label: "Paid", text: `${kept} was added to your wallet.` };
      return {
        tone: "warning",
        label: isGuests(payment) ? "Bought nothing" : "Paid to wallet",
        text: `${payment.problem} ${payment.purpose === "order" ? "No order was placed, and " : ""}${kept} was added to your wallet.`,
      };
    case "mismatch":
      return {
        tone: "danger",
        label: "Wrong amount",
        text: "What arrived is not what was asked for, so nothing was bought or credited. The shop has been told; quote the reference to support.",
      };
    case "returned":
      return {
        tone: "neutral",
        label: "Returned",
        text: "Paystack sent this payment back. Nothing was bought.",
      };
  }
}

function afterReversal(payment: ShownPayment): PaymentWording {
  const { reversedPesewas, takenBackPesewas, owedPesewas, creditedPesewas, keptFeePesewas } = payment;
  const feePesewas = reversedPesewas - (creditedPesewas - keptFeePesewas);
  const text = [
    `Paystack sent ${formatCedis(reversedPesewas)} of this payment back`,
    feePesewas > 0 ? `, including ${formatCedis(feePesewas)} of the fee.` : ".",
    takenBackPesewas > 0 ? ` ${formatCedis(takenBackPesewas)} was taken from your wallet for it.` : "",
    owedPesewas > 0 ? ` ${formatCedis(owedPesewas)} was recorded as a debt.` : "",
  ].join("");
  return feePesewas < 0
    ? { tone: "warning", label: "Partly reversed", text }
    : { tone: "danger", label: "Reversed", text };
}

export function PaymentBadge(props: Props): ReactElement {
  const { tone, label } = paymentWording(props);
  return <Badge tone={tone}>{label}</Badge>;
}

export function PriceFacts({ payment }: { payment: ShownPayment }): ReactElement {
  return (
    <>
      <Fact label="For">{payment.description}</Fact>
      <MoneyFact label="Amount" pesewas={payment.pricePesewas} />
      <MoneyFact label="Fee" pesewas={payment.feePesewas} />
    </>
  );
}

/** The number that was prompted, and its network. A checkout page does not tell the shop who paid. */
export function promptedNumber({ payerPhone, payerNetwork }: ShownPayment): string | null {
  return payerPhone && `${formatPhone(payerPhone)} on ${payerNetwork}`;
}
