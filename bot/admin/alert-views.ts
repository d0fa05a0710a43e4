import { InlineKeyboard } from "grammy";
import { describeCandidate, describeEffect, describeReversal } from "#domain/money/momo/reversals/words";
import type { TopUpEvidence } from "#domain/money/momo/weigh";
import { type Offer, offersFor } from "#domain/office/inbox/alerts/act-on-alert";
import type { Matter } from "#domain/office/inbox/alerts/read-alerts";
import { assert } from "#values/assert";
import { formatCedis, plainCedis } from "#values/money";
import { capitalised, plural } from "#values/text";
import { type Html, html, lines, shorten } from "../html";
import { wordsFor } from "./alert-words";

export type View = [text: Html, keyboard: InlineKeyboard];

/** As many buttons as a phone shows at once. */
const maxListed = 8;
/** With the warnings, these fit in one message. */
const maxQuoted = 3;

const verbs: Record<Offer["status"], string> = {
  approved: "Approve",
  declined: "Decline",
  processing: "Process",
  completed: "Complete",
  rejected: "Reject",
  reversed: "Take back",
  cancelled: "Cancel payment",
  dismissed: "Dismiss",
};

type PlainOffer = Exclude<Offer, { about: "reversal" }>;

const warnings: Record<PlainOffer["status"], string> = {
  approved: "The wallet is credited at once. Check that the money has arrived.",
  declined: "Nothing is credited, and this is final.",
  processing: "The buyer can then no longer cancel.",
  completed: "The buyer is told that it was delivered, and this is final.",
  rejected: "The price goes back to the buyer's wallet, and this is final.",
};

export function alertView(shopUrl: string, matter: Matter): View {
  const { title, facts, state, path } = wordsFor(matter);
  const keyboard = new InlineKeyboard();
  const offers = offersFor(matter);
  for (const [place, offer] of offers.entries()) {
    // Several payments are numbered as the text lists them.
    const number = keyOf(offer) !== "" && offers.length > 2 ? `${place + 1}. ` : "";
    keyboard.text(`${number}${labelOf(offer)}`, `alert:ask:${matter.id}:${offer.status}${keyOf(offer)}`);
    if (number) keyboard.row();
  }
  if (matter.about === "support") keyboard.text("Reply", `support:reply:${matter.messageId}`);
  // A link in the text, because Telegram refuses a button that leads to a local address.
  const link = path && html`<a href="${shopUrl}${path}">Open on the web</a>`;
  return [lines(html`<b>${title}</b>`, facts, state && html`\n<b>${state}</b>`, link), keyboard];
}

export function confirmView(matter: Matter, offer: Offer): View {
  const { title, facts } = wordsFor(matter);
  const [shown, effect] =
    offer.about === "reversal" ? reversalQuestion(matter, offer.key) : [facts, warnings[offer.status]];
  const yes = `alert:do:${matter.id}:${offer.status}:${offer.count}${keyOf(offer)}`;
  return [
    lines(html`<b>${title}</b>`, shown, "", html`<b>${labelOf(offer)}?</b> ${effect}`),
    new InlineKeyboard()
      .text(`Yes, ${labelOf(offer).toLowerCase()}`, yes)
      .text("Back", `alert:back:${matter.id}`),
  ];
}

function reversalQuestion(matter: Matter, key: string | undefined): [facts: Html, effect: string] {
  assert(matter.about === "reversal", "an offer is of its matter's kind");
  const { file } = matter;
  const candidate = file.candidates.find((one) => one.key === key);
  const doubts = candidate
    ? [describeCandidate(candidate), ...file.warnings.map((warning) => `⚠️ ${warning}`)]
    : [];
  return [lines(describeReversal(file), ...doubts), describeEffect(candidate)];
}

/** As `confirmView`, with what the shop has stored about the payment. The button credits the amount that it names. */
export function topUpConfirmView(
  shopUrl: string,
  matter: Matter,
  offer: PlainOffer,
  evidence: TopUpEvidence,
): View {
  const { title, facts } = wordsFor(matter);
  const { topUp, texts, suggestedPesewas } = evidence;
  const isApproval = offer.status === "approved";
  const obstacle = isApproval && evidence.obstacle;
  const deed = isApproval ? `approve ${formatCedis(suggestedPesewas)}` : "decline";
  const keyboard = new InlineKeyboard();
  const amount = isApproval ? `:${plainCedis(suggestedPesewas)}` : "";
  if (!obstacle) keyboard.text(`Yes, ${deed}`, `alert:do:${matter.id}:${offer.status}:1${amount}`);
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
      html`<a href="${address}">See all of it on the web</a>`,
      "",
      obstacle ? html`<b>${obstacle}</b>` : html`<b>${capitalised(deed)}?</b> ${warnings[offer.status]}`,
    ),
    keyboard.text("Back", `alert:back:${matter.id}`),
  ];
}

/** Those that still wait come first, each with a button that opens it as a message of its own. */
export function digestView(shopUrl: string, matters: readonly Matter[]): View {
  const open = matters.filter(({ isSettled }) => !isSettled);
  const listed = [
    ...open.slice(0, maxListed),
    ...matters.filter(({ isSettled }) => isSettled).slice(-maxListed),
  ];
  const keyboard = new InlineKeyboard();
  const rows = listed.map((matter, place) => {
    const { title, gist, state } = wordsFor(matter);
    if (!matter.isSettled)
      keyboard.text(shorten(`${place + 1}. ${gist}`, 50), `alert:open:${matter.id}`).row();
    return html`${place + 1}. ${title}: ${shorten(gist, 80)}${state && html` · <b>${shorten(state, 80)}</b>`}`;
  });
  const unlisted = matters.length - listed.length;
  return [
    lines(
      html`<b>${plural(matters.length, "alert")}, ${open.length} waiting</b>`,
      ...rows,
      unlisted > 0 && `And ${unlisted} more.`,
      html`<a href="${shopUrl}/admin">Open on the web</a>`,
    ),
    keyboard,
  ];
}

function keyOf(offer: Offer): string {
  return offer.about === "reversal" && offer.key ? `@${offer.key}` : "";
}

function labelOf({ status, count }: Offer): string {
  return count === 1 ? verbs[status] : `${verbs[status]} ${count}`;
}
