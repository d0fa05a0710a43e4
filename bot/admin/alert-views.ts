import { InlineKeyboard } from "grammy";
import type { ReversalDetails } from "#domain/money/top-ups";
import { type Alert, type Offer, offersFor } from "#domain/office/inbox";
import type { PayoutReview } from "#domain/office/payout-review";
import type { TopUpEvidence } from "#domain/office/top-up-approval";
import { costEffects, describeCostChange } from "#values/costs";
import { giveBackWarning } from "#values/holders";
import { formatCedis, plainCedis } from "#values/money";
import { type PayoutDecision, payoutEffects } from "#values/payouts";
import { whereThePriceGoes } from "#values/refunds";
import { debtChoiceLabel, describeCandidate, describeEffect, describeReversal } from "#values/reversals";
import { capitalised, plural } from "#values/text";
import { type Html, html, lines, shorten } from "../html";
import { wordsFor } from "./alert-words";

export type View = [text: Html, keyboard: InlineKeyboard];

/** As many buttons as a phone shows at once. */
const maxListed = 8;
/** With the warnings, these fit in one message. */
const maxQuoted = 3;

/** Each button's word, and what its confirmation warns of. Payouts, reversals and charges word their own warnings. */
const buttons: Record<Offer["status"], { verb: string; warning?: string }> = {
  approved: { verb: "Approve", warning: "The wallet is credited at once. Check that the money has arrived." },
  declined: { verb: "Decline", warning: "Nothing is credited, and this is final." },
  paid: { verb: "Paid by hand" },
  processing: {
    verb: "Process",
    warning: "This takes it by hand: no supplier is sent it, and the buyer can no longer cancel.",
  },
  returned: { verb: "Give back", warning: giveBackWarning },
  completed: { verb: "Complete", warning: "The buyer is told that it was delivered, and this is final." },
  rejected: { verb: "Reject", warning: `${whereThePriceGoes} This is final.` },
  reversed: { verb: "Take back" },
  cancelled: { verb: "Cancel payment" },
  dismissed: { verb: "Dismiss" },
  updated: { verb: "Update costs" },
};

export function alertView(shopUrl: string, alert: Alert): View {
  const { title, facts, state, path } = wordsFor(alert);
  const keyboard = new InlineKeyboard();
  const offers = offersFor(alert);
  for (const [place, offer] of offers.entries()) {
    // Several payments are numbered as the text lists them.
    const number = alert.about === "reversal" && offer.key && offers.length > 2 ? `${place + 1}. ` : "";
    keyboard.text(`${number}${labelOf(offer)}`, `alert:ask:${alert.id}:${offer.status}${keyOf(offer)}`);
    if (number || offers[place + 1]?.status === "returned") keyboard.row();
  }
  if (alert.about === "support") keyboard.text("Reply", `support:reply:${alert.subject}`);
  // A link in the text, because Telegram refuses a button that leads to a local address.
  const link = path && html`<a href="${shopUrl}${path}">Open on the web</a>`;
  return [lines(html`<b>${title}</b>`, facts, state && html`\n<b>${state}</b>`, link), keyboard];
}

export function confirmView(alert: Alert, offer: Offer): View {
  const { title } = wordsFor(alert);
  const [shown, effect] = questionOf(alert, offer);
  const label = labelOf(offer);
  const yes = `alert:do:${alert.id}:${offer.status}:${offer.count}${keyOf(offer)}`;
  const keyboard = new InlineKeyboard();
  const candidate =
    alert.about === "reversal" ? alert.details.candidates.find(({ key }) => key === offer.key) : undefined;
  if (candidate?.isCredited && candidate.lostPesewas > 0) {
    keyboard.text(debtChoiceLabel(candidate), `alert:do:${alert.id}:owed:1${keyOf(offer)}`).row();
  }
  return [
    lines(html`<b>${title}</b>`, shown, "", html`<b>${label}?</b> ${effect}`),
    keyboard.text(`Yes, ${label.toLowerCase()}`, yes).text("Back", `alert:back:${alert.id}`),
  ];
}

function questionOf(alert: Alert, offer: Offer): [facts: Html, effect: string | undefined] {
  if (alert.about === "reversal") return reversalQuestion(alert.details, offer);
  if (alert.about !== "charges") return [wordsFor(alert).facts, buttons[offer.status].warning];
  if (offer.status === "dismissed") return [wordsFor(alert).facts, costEffects.dismiss];
  const { label, changes } = alert.review;
  const listed = changes.flatMap((change) => [
    describeCostChange(change),
    change.warning && `⚠️ ${change.warning}`,
  ]);
  return [lines(label, ...listed), costEffects.update];
}

function reversalQuestion(details: ReversalDetails, { key }: Offer): [facts: Html, effect: string] {
  const candidate = details.candidates.find((one) => one.key === key);
  const doubts = candidate
    ? [describeCandidate(candidate), ...details.warnings.map((warning) => `⚠️ ${warning}`)]
    : [];
  return [lines(describeReversal(details), ...doubts), describeEffect(candidate)];
}

/** As `confirmView`, with what the shop has stored about the payment. The button credits the amount that it names. */
export function topUpConfirmView(shopUrl: string, alert: Alert, offer: Offer, evidence: TopUpEvidence): View {
  const { title, facts } = wordsFor(alert);
  const { topUp, texts, suggestedPesewas } = evidence;
  const isApproval = offer.status === "approved";
  const obstacle = isApproval && evidence.obstacle;
  const action = isApproval ? `approve ${formatCedis(suggestedPesewas)}` : "decline";
  const keyboard = new InlineKeyboard();
  const amount = isApproval ? `:${plainCedis(suggestedPesewas)}` : "";
  if (!obstacle) keyboard.text(`Yes, ${action}`, `alert:do:${alert.id}:${offer.status}:1${amount}`);
  const address = `${shopUrl}/admin/finance?decision=${offer.status}&reference=${topUp.reference}`;
  return [
    lines(
      html`<b>${title}</b>`,
      facts,
      "",
      ...evidence.warnings.slice(0, maxListed).map((warning) => `⚠️ ${shorten(warning, 200)}`),
      ...texts
        .slice(0, maxQuoted)
        .map(({ text, note }) => html`<blockquote>${shorten(text, 350)}</blockquote>\n${shorten(note, 200)}`),
      texts.length === 0 && "No text with its code or transaction ID has reached the shop.",
      evidence.leftPesewas !== null &&
        !obstacle &&
        `You can approve ${formatCedis(evidence.leftPesewas)} more today.`,
      html`<a href="${address}">See all of it on the web</a>`,
      "",
      obstacle
        ? html`<b>${obstacle}</b>`
        : html`<b>${capitalised(action)}?</b> ${buttons[offer.status].warning}`,
    ),
    keyboard.text("Back", `alert:back:${alert.id}`),
  ];
}

/** As `confirmView`, with whatever argues against the payout. The button names the amount and the agent. */
export function payoutConfirmView(alert: Alert, offer: Offer, review: PayoutReview): View {
  const { title, facts } = wordsFor(alert);
  const decision = offer.status as PayoutDecision;
  const isDecline = decision === "declined";
  const obstacle = !isDecline && review.obstacle;
  const what = `${formatCedis(review.payout.amountPesewas)} to ${review.payout.username}`;
  const action = { approved: `send ${what}`, paid: `pay ${what} by hand`, declined: `decline ${what}` }[
    decision
  ];
  const keyboard = new InlineKeyboard();
  if (!obstacle) keyboard.text(`Yes, ${action}`, `alert:do:${alert.id}:${decision}:1${keyOf(offer)}`).row();
  return [
    lines(
      html`<b>${title}</b>`,
      facts,
      "",
      ...(isDecline ? [] : review.warnings.map((warning) => `⚠️ ${warning}`)),
      obstacle ? html`<b>${obstacle}</b>` : html`<b>${capitalised(action)}?</b> ${payoutEffects[decision]}`,
    ),
    keyboard.text("Back", `alert:back:${alert.id}`),
  ];
}

/** Those that still wait come first, each with a button that opens it as a message of its own. */
export function digestView(shopUrl: string, alerts: readonly Alert[]): View {
  const open = alerts.filter(({ isSettled }) => !isSettled);
  const listed = [
    ...open.slice(0, maxListed),
    ...alerts.filter(({ isSettled }) => isSettled).slice(-maxListed),
  ];
  const keyboard = new InlineKeyboard();
  const rows = listed.map((alert, place) => {
    const { title, gist, state } = wordsFor(alert);
    if (!alert.isSettled) keyboard.text(shorten(`${place + 1}. ${gist}`, 50), `alert:open:${alert.id}`).row();
    return html`${place + 1}. ${title}: ${shorten(gist, 80)}${state && html` · <b>${shorten(state, 80)}</b>`}`;
  });
  const unlisted = alerts.length - listed.length;
  return [
    lines(
      html`<b>${plural(alerts.length, "alert")}, ${open.length} waiting</b>`,
      ...rows,
      unlisted > 0 && `And ${unlisted} more.`,
      html`<a href="${shopUrl}/admin">Open on the web</a>`,
    ),
    keyboard,
  ];
}

function keyOf({ key }: Offer): string {
  return key ? `@${key}` : "";
}

function labelOf({ status, count }: Offer): string {
  return count === 1 ? buttons[status].verb : `${buttons[status].verb} ${count}`;
}
