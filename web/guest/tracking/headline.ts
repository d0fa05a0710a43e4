import type { GuestRefund } from "#domain/selling/checkout";
import type { GuestOrder } from "#domain/selling/guests";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { promptTexts, unconfirmedPromptText } from "#values/prompts";
import type { Headline } from "../layout/parts";
import { ownRefund, stageOf } from "./stage";

export const refundTime = "3 to 10 working days";

/** What is true of the purchase now. A screen reader hears it whenever it changes. */
export function headlineOf(purchase: GuestOrder): Headline {
  const { network, offer, receiver, prompt, totalPesewas } = purchase;
  const [bundle, to] = [`${network} ${offer}`, unbroken(receiver)];
  const refund = ownRefund(purchase);
  const why = whyNotDelivered(purchase);
  switch (stageOf(purchase)) {
    case "approving": {
      if (!prompt?.isConfirmed)
        return {
          mark: "clock",
          tone: "warning",
          title: "Waiting for the prompt",
          text: unconfirmedPromptText,
        };
      const text = `We sent a prompt for ${formatCedis(totalPesewas)} to ${unbroken(purchase.payerPhone)}. Enter your mobile-money PIN on that phone.`;
      return { mark: "phone", tone: "info", title: "Approve the payment", text };
    }
    case "needsCode":
      return { mark: "phone", tone: "info", title: "Enter your code", text: promptTexts.needs_code };
    case "unconfirmed":
      return { mark: "clock", tone: "warning", title: "Checking your payment", text: promptTexts.unknown };
    case "unpaid":
      return {
        mark: "alert",
        tone: "warning",
        title: "Not paid",
        text: promptTexts[prompt?.state ?? "failed"],
      };
    case "sending": {
      const text = `Your payment arrived. ${bundle} is on its way to ${to}. This page will say when it is delivered.`;
      return { mark: "clock", tone: "info", title: "Paid, being sent", text };
    }
    case "delivered":
      return { mark: "tick", tone: "success", title: "Delivered", text: `${bundle} was sent to ${to}.` };
    case "noOrder": {
      const isChecking = purchase.status === "awaiting_payment" || refund?.isHeld;
      const title = isChecking ? "Checking your payment" : "Nothing was bought";
      return { mark: "alert", tone: "warning", title, text: why };
    }
    case "checking": {
      const next = refund?.isHeld
        ? "It may still arrive, so we are making sure. If it does not, you can take a refund here."
        : "The shop is looking into it.";
      return {
        mark: "clock",
        tone: "warning",
        title: "We are checking",
        text: `${why}${next} Do not pay again.`,
      };
    }
    case "arrivedAnyway": {
      const text = `The shop found that this payment's ${bundle} did arrive, so nothing is refunded. If that is wrong, please tell us.`;
      return { mark: "tick", tone: "success", title: "Delivered after all", text };
    }
    case "choosing": {
      const text = `${bundle} was not sent to ${to}. ${why}Your money is safe. Choose what to do next.`;
      return { mark: "alert", tone: "danger", title: "Not delivered", text };
    }
    case "refunding":
      return { mark: "back", tone: "info", title: "Refund on its way", text: why + describeRefund(refund) };
    case "refunded":
      return { mark: "back", tone: "success", title: "Refunded", text: why + describeRefund(refund) };
  }
}

export function describeRefund(refund: GuestRefund | undefined): string {
  const amount = formatCedis(refund?.amountPesewas ?? 0);
  if (refund?.state !== "paid")
    return `${amount} is going back to the number that paid. It takes ${refundTime}.`;
  return `${amount} was sent back ${refund.isByHand ? "to you by the shop" : "to the number that paid"}.`;
}

/** A sentence and a space, or nothing. An admin's reason may have no full stop. */
function whyNotDelivered({ order, notice }: GuestOrder): string {
  const reason = order?.reason || notice;
  return reason ? `${reason.replace(/[^.!?]$/u, "$&.")} ` : "";
}

/** A number that stays on one line. */
export function unbroken(phone: string): string {
  return formatPhone(phone).replaceAll(" ", "\u00a0");
}
