import { nameOfJob } from "#domain/kernel/outbox";
import { reviewReasons } from "#domain/money/top-ups";
import type { Alert } from "#domain/office/inbox";
import { describeOrder, type ShownOrder } from "#domain/selling/orders";
import { costEffects, maxChargesInChat, pricesPath } from "#values/costs";
import { incidentKinds } from "#values/incidents";
import { formatCedis, sumOf } from "#values/money";
import { afa } from "#values/networks";
import { shownStatus } from "#values/outcomes";
import { causeLabels } from "#values/problem-causes";
import { wordReply } from "#values/replies";
import {
  describeCandidate,
  describeLikeliest,
  describeReversal,
  describeSettlement,
} from "#values/reversals";
import { capitalised, plural } from "#values/text";
import { type Html, html, lines, shorten } from "../html";
import { payoutWords } from "./payout-words";

interface Words {
  title: string;
  /** Tells it from its neighbours in a digest. */
  gist: string;
  facts: Html;
  /** What has been done about it, and by whom. */
  state: string | false;
  path: string | false;
}

/** What an alert says of its subject, whichever view shows it. */
export function wordsFor(alert: Alert): Words {
  const by = alert.actor ? ` by ${alert.actor}` : "";
  switch (alert.about) {
    case "top_up": {
      const { amountPesewas, username, userPhone, reference, transactionId, status } = alert.topUp;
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
    case "payout":
      return payoutWords(alert.payout, by);
    case "lot":
      return lotWords(alert, by);
    case "problem":
      return problemWords(alert, by);
    case "momo":
      return momoWords(alert, by);
    case "reversal":
      return reversalWords(alert, by);
    case "charges":
      return chargeWords(alert, by);
    case "failure": {
      const name = nameOfJob(alert.subject);
      const gist = alert.isSettled ? name : `${name}: ${plural(alert.size, "job")} stopped`;
      return {
        title: "Work that failed",
        gist,
        facts: lines(gist, alert.problem && wordReply(alert.problem)),
        state: alert.isSettled && `Settled${by}`,
        path: "/admin/attention",
      };
    }
    case "incident":
      return {
        title: incidentKinds[alert.kind].heading,
        gist: alert.label ?? alert.subject,
        facts: lines(
          alert.label ?? html`<code>${alert.subject}</code>`,
          alert.detail && wordReply(alert.detail),
        ),
        state: alert.isSettled && `Settled${by}`,
        path: incidentKinds[alert.kind].path?.(alert.subject) ?? "/admin/attention",
      };
    case "recovery": {
      const facts = html`It is taking orders again.`;
      const title = `${alert.supplierLabel} is back`;
      return { title, gist: alert.supplierLabel, facts, state: false, path: "/admin/suppliers" };
    }
    case "support":
      return {
        title: "Support message",
        gist: alert.letter.text.replaceAll("\n", " "),
        facts: lines(shorten(alert.letter.sender, 200), html`<blockquote>${alert.letter.text}</blockquote>`),
        state: alert.isSettled && `Answered${by}`,
        path: false,
      };
  }
}

function lotWords(
  { subject: lot, listed, tallies, refusal, obstacles }: Alert & { about: "lot" },
  by: string,
): Words {
  const [first] = listed;
  const ofList = `/admin/orders?lot=${lot}`;
  if (!first) {
    const facts = html`<code>${lot}</code>`;
    return { title: "Order", gist: lot, facts, state: `Passed on for delivery${by}`, path: ofList };
  }
  const size = sumOf(tallies, (tally) => tally.size);
  const hasMoved = by !== "" || tallies.some(({ status }) => status !== "pending");
  const refused = refusal
    ? `Refused by the supplier. ${shorten(wordReply(refusal), 600)}`
    : obstacles && `No supplier can take it. ${obstacles}`;
  if (size === 1) {
    // Nothing about the person whom an AFA order registers goes to a chat.
    const gist = first.network === afa ? afa : describeOrder(first);
    const inList = first.lotSize > 1 && ` in a list of ${first.lotSize}`;
    return {
      title: "Order to deliver by hand",
      gist,
      facts: lines(
        gist,
        html`<code>${first.reference}</code>, bought by ${first.username}${inList}`,
        refused,
      ),
      state: hasMoved && `${capitalised(shownStatus(first))}${by}`,
      path: `/admin/orders/${first.reference}`,
    };
  }
  const counts = tallies.map((tally) => `${tally.size} ${shownStatus(tally)}`).join(", ");
  return {
    title: `${plural(size, "order")} to deliver by hand`,
    gist: `${plural(size, "bundle")} from ${first.username}`,
    facts: lines(
      html`List <code>${lot}</code>, bought by ${first.username}`,
      ...listed.map((order) => listedLine(order, tallies.length > 1)),
      size > listed.length && `…and ${size - listed.length} more, which are on the web.`,
      refused,
    ),
    state: hasMoved && `${counts}${by && `. Last moved${by}`}`,
    path: ofList,
  };
}

/** A tap on the number copies it. */
function listedLine(order: ShownOrder, withStatus: boolean): Html {
  const { receiver, network, offer } = order;
  const what = network === afa ? afa : html`<code>${receiver}</code> ${network} ${shorten(offer, 20)}`;
  return html`${what}${withStatus && ` · ${shownStatus(order)}`}`;
}

function momoWords({ message }: Alert & { about: "momo" }, by: string): Words {
  const { amountPesewas, payerName, reason, outcome } = message;
  const gist = `${formatCedis(amountPesewas ?? 0)} from ${payerName ?? "an unnamed payer"}`;
  const action = outcome === "credited" || outcome === "dismissed" ? outcome : "settled";
  return {
    title: "Mobile-money message to review",
    gist,
    facts: lines(gist, reason !== null && reviewReasons[reason]),
    state: reason === null && `${capitalised(action)}${by}`,
    path: "/admin/momo",
  };
}

function reversalWords({ kind, details, isSettled }: Alert & { about: "reversal" }, by: string): Words {
  const gist = describeReversal(details);
  const payments =
    details.candidates.length > 1
      ? [
          "It may be one of these:",
          ...details.candidates.map((one, place) => `${place + 1}. ${describeCandidate(one)}`),
        ]
      : [describeLikeliest(details)];
  const outcome = details.settled
    ? `${describeSettlement(details.settled)}${by && `,${by}`}`
    : "A newer alert follows it up";
  return {
    title: incidentKinds[kind].heading,
    gist,
    facts: lines(gist, ...(isSettled ? [] : payments)),
    state: isSettled && outcome,
    path: "/admin/momo",
  };
}

function chargeWords({ kind, review, isSettled }: Alert & { about: "charges" }, by: string): Words {
  const { supplier, label, differences } = review;
  const listed = isSettled ? [] : differences.slice(0, maxChargesInChat);
  return {
    title: `${kind === "sold_at_loss" ? "⚠️ " : ""}${incidentKinds[kind].heading}`,
    gist: label,
    facts: lines(
      label,
      ...listed.map(({ sentence }) => sentence),
      !isSettled && differences.length > listed.length && "The rest are on the web.",
      listed.some(({ isBackup }) => isBackup) && costEffects.backup,
    ),
    state: isSettled ? `Settled${by}` : by !== "" && review.changes.length === 0 && `Costs updated${by}`,
    path: pricesPath(supplier),
  };
}

function problemWords({ problem }: Alert & { about: "problem" }, by: string): Words {
  const { network, orderReference, username, complaint, cause, status, isAnswered } = problem;
  // A complaint about an AFA order may quote the person's card.
  const gist = network === afa ? afa : describeOrder(problem);
  return {
    title: "Problem with an order",
    gist,
    facts: lines(
      gist,
      html`<code>${orderReference}</code>, reported by ${username}`,
      cause && `Cause: ${causeLabels[cause]}`,
      network !== afa && complaint !== "" && html`<blockquote>${complaint}</blockquote>`,
    ),
    state: isAnswered && `${status === "open" ? "Answered" : capitalised(status)}${by}`,
    path: `/admin/orders/${orderReference}`,
  };
}
