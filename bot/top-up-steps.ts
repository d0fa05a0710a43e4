import { InlineKeyboard } from "grammy";
import { networkOfPrefix } from "#values/phone";
import { type MomoPayee, payeeFor, sendMoneySteps } from "#values/send-money";
import { type Html, html } from "./html";

export function whereToPay(payees: readonly MomoPayee[]): Html[] {
  if (payees.length === 0)
    return [html`⚠️ The shop has not given its mobile-money number yet. Ask /support where to pay.`];
  return payees.flatMap(({ network, phone, name }, place) => [
    html`${place === 0 ? "To" : "Or to"}: <code>${phone}</code> (${network})`,
    html`Account name: ${name}`,
  ]);
}

/** The steps to dial, on the network that the payer's own number suggests. */
export function howToPay(
  payees: readonly MomoPayee[],
  payerPhone: string,
  payment: { amount: string; code: string },
): Html[] {
  const from = networkOfPrefix(payerPhone) ?? "MTN";
  const payee = payeeFor(payees, from);
  if (!payee) return [];
  const steps = sendMoneySteps(from, payee, payment).map((step, place) => html`${place + 1}. ${step}`);
  return [html`\n<b>From ${from}</b>`, ...steps];
}

/** With several accounts, the button that is tapped says which was paid. */
export function paidButtons(payees: readonly MomoPayee[], data: string): InlineKeyboard {
  if (payees.length < 2) return new InlineKeyboard().text("I have paid", data);
  return InlineKeyboard.from(
    payees.map(({ network }) => [InlineKeyboard.text(`I have paid to ${network}`, `${data}:${network}`)]),
  );
}
