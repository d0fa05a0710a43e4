import { InlineKeyboard } from "grammy";
import { type Offer, offersFor } from "#domain/admin-chat/act-on-alert";
import type { Matter } from "#domain/admin-chat/matters";
import { causes } from "#domain/concerns/concern";
import { describeOrder } from "#domain/orders/order";
import { formatCedis, sumOf } from "#values/money";
import { afa } from "#values/networks";
import { plural } from "#values/text";
import { type Html, html, lines, shorten } from "../html";

export type View = [text: Html, keyboard: InlineKeyboard];

/** As many buttons as a phone shows at once. */
const maxListed = 8;

const verbs: Record<Offer["status"], string> = {
  approved: "Approve",
  declined: "Decline",
  processing: "Process",
  completed: "Complete",
  rejected: "Reject",
};

const warnings: Record<Offer["status"], string> = {
  approved: "The wallet is credited at once. Check that the money has arrived.",
  declined: "Nothing is credited, and this is final.",
  processing: "The buyer can then no longer cancel.",
  completed: "The buyer is told that it was delivered, and this is final.",
  rejected: "The price goes back to the buyer's wallet, and this is final.",
};

export function alertView(shopUrl: string, matter: Matter): View {
  const { title, facts, state, path } = wordsFor(matter);
  const keyboard = new InlineKeyboard();
  for (const offer of offersFor(matter))
    keyboard.text(labelOf(offer), `alert:ask:${matter.id}:${offer.status}`);
  if (matter.about === "support") keyboard.text("Reply", `support:reply:${matter.messageId}`);
  // A link in the text, because Telegram refuses a button that leads to a local address.
  const link = path && html`<a href="${shopUrl}${path}">Open on the web</a>`;
  return [lines(html`<b>${title}</b>`, facts, state && html`\n<b>${state}</b>`, link), keyboard];
}

export function confirmView(matter: Matter, offer: Offer): View {
  const { title, facts } = wordsFor(matter);
  return [
    lines(html`<b>${title}</b>`, facts, "", html`<b>${labelOf(offer)}?</b> ${warnings[offer.status]}`),
    new InlineKeyboard()
      .text(`Yes, ${labelOf(offer).toLowerCase()}`, `alert:do:${matter.id}:${offer.status}:${offer.count}`)
      .text("Back", `alert:back:${matter.id}`),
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

function labelOf({ status, count }: Offer): string {
  return count === 1 ? verbs[status] : `${verbs[status]} ${count}`;
}

interface Words {
  title: string;
  /** Tells it from its neighbours in a digest. */
  gist: string;
  facts: Html;
  /** What has been done about it, and by whom. */
  state: string | false;
  path: string | false;
}

function wordsFor(matter: Matter): Words {
  const by = matter.actor ? ` by ${matter.actor}` : "";
  switch (matter.about) {
    case "top_up": {
      const { amountPesewas, username, userPhone, reference, transactionId, status } = matter.topUp;
      const gist = `${formatCedis(amountPesewas)} from ${username}`;
      return {
        title: "Top-up request",
        gist,
        facts: lines(
          `${gist}, ${userPhone}`,
          html`Code <code>${reference}</code>`,
          transactionId !== "" && html`Transaction <code>${transactionId}</code>`,
        ),
        state: status !== "pending" && `${capitalised(status)}${by}`,
        path: "/admin/finance",
      };
    }
    case "lot":
      return lotWords(matter, by);
    case "problem":
      return problemWords(matter, by);
    case "concern":
      return {
        title: causes[matter.cause],
        gist: matter.subject,
        facts: lines(html`<code>${matter.subject}</code>`, matter.detail),
        state: matter.isSettled && `Settled${by}`,
        path: "/admin/attention",
      };
    case "support":
      return {
        title: "Support message",
        gist: matter.letter.text.replaceAll("\n", " "),
        facts: lines(
          shorten(matter.letter.sender, 200),
          html`<blockquote>${matter.letter.text}</blockquote>`,
        ),
        state: matter.isSettled && `Answered${by}`,
        path: false,
      };
  }
}

function lotWords({ lot, first, tallies, refusal }: Matter & { about: "lot" }, by: string): Words {
  if (!first) {
    const facts = html`<code>${lot}</code>`;
    return {
      title: "Order",
      gist: lot,
      facts,
      state: `Passed on for delivery${by}`,
      path: `/admin/orders/${lot}`,
    };
  }
  const size = sumOf(tallies, (tally) => tally.size);
  // Nothing about the person whom an AFA order registers goes to a chat.
  const what = first.network === afa ? afa : describeOrder(first);
  const gist = size === 1 ? what : `${what} and ${size - 1} more`;
  const standing =
    size === 1
      ? `${capitalised(first.status)}${by}`
      : `${tallies.map((tally) => `${tally.size} ${tally.status}`).join(", ")}${by && `. Last moved${by}`}`;
  return {
    title: size === 1 ? "Order to deliver by hand" : `${plural(size, "order")} to deliver by hand`,
    gist,
    facts: lines(
      gist,
      html`<code>${first.reference}</code>, bought by ${first.username}`,
      refusal && `Refused by the supplier. ${refusal}`,
    ),
    state: (by !== "" || tallies.some(({ status }) => status !== "pending")) && standing,
    path: size === 1 ? `/admin/orders/${first.reference}` : "/admin/orders",
  };
}

function problemWords({ problem }: Matter & { about: "problem" }, by: string): Words {
  const { network, orderReference, username, complaint, status, isAnswered } = problem;
  // A complaint about an AFA order may quote the person's card.
  const gist = network === afa ? afa : describeOrder(problem);
  return {
    title: "Problem with an order",
    gist,
    facts: lines(
      gist,
      html`<code>${orderReference}</code>, reported by ${username}`,
      network !== afa && html`<blockquote>${complaint}</blockquote>`,
    ),
    state: isAnswered && `${status === "open" ? "Answered" : capitalised(status)}${by}`,
    path: `/admin/orders/${orderReference}`,
  };
}

function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
