import type { ReactElement } from "react";
import type { ShownPayment } from "#domain/payments/payment";
import { cardFeePercent } from "#values/card-fee";
import { formatCedis } from "#values/money";
import { Fact } from "../ui/facts";
import { Money } from "../ui/money";
import { Badge } from "../ui/status-badge";
import type { Tone } from "../ui/tone";

type Standing = { tone: Tone; label: string; text: string };

const WHILE_OPEN: Record<ShownPayment["progress"], Standing> = {
  unpaid: {
    tone: "neutral",
    label: "Not paid yet",
    text: "No payment has reached us. If you have just paid, do not pay again: it is picked up even if you leave this page.",
  },
  under_way: {
    tone: "info",
    label: "Under way",
    text: "Paystack is still working on it. Approve any prompt on your phone, and do not pay again.",
  },
  failed: { tone: "danger", label: "Failed", text: "The payment did not go through. You can try again." },
};

/** What is true of a payment, in its payer's words. */
export function standingOf(payment: ShownPayment): Standing {
  const kept = formatCedis(payment.creditedPesewas - payment.keptFeePesewas);
  switch (payment.status) {
    case "open":
      return WHILE_OPEN[payment.progress];
    case "paid":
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
        label: "Paid to wallet",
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
    case "reversed":
      return {
        tone: "danger",
        label: "Reversed",
        text:
          payment.takenBackPesewas > 0
            ? `Paystack sent this payment back, so ${formatCedis(payment.takenBackPesewas)} was taken from your wallet.`
            : "Paystack sent this payment back.",
      };
  }
}

export function PaymentBadge({ payment }: { payment: ShownPayment }): ReactElement {
  const { tone, label } = standingOf(payment);
  return <Badge tone={tone}>{label}</Badge>;
}

export function PriceFacts({ payment }: { payment: ShownPayment }): ReactElement {
  return (
    <>
      <Fact label="For">{payment.description}</Fact>
      <Fact label="Amount">
        <Money pesewas={payment.pricePesewas} />
      </Fact>
      <Fact label={`Fee (${cardFeePercent}%)`}>
        <Money pesewas={payment.feePesewas} />
      </Fact>
    </>
  );
}
