import type { Matter } from "#domain/admin-chat/matters";
import { causes } from "#domain/concerns/concern";
import { reviewReasons } from "#domain/momo/reasons";
import { describeOrder } from "#domain/orders/order";
import { nameOfJob } from "#domain/outbox/job";
import { formatCedis, sumOf } from "#values/money";
import { afa } from "#values/networks";
import { shownStatus } from "#values/outcomes";
import { capitalised, plural } from "#values/text";
import { type Html, html, lines, shorten } from "../html";

interface Words {
  title: string;
  /** Tells it from its neighbours in a digest. */
  gist: string;
  facts: Html;
  /** What has been done about it, and by whom. */
  state: string | false;
  path: string | false;
}

/** What an alert says of its matter, whichever view shows it. */
export function wordsFor(matter: Matter): Words {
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
    case "momo":
      return momoWords(matter, by);
    case "failure": {
      const name = nameOfJob(matter.jobKind);
      const gist = matter.isSettled ? name : `${name}: ${plural(matter.size, "job")} stopped`;
      return {
        title: "Work that failed",
        gist,
        facts: lines(gist, matter.problem),
        state: matter.isSettled && `Settled${by}`,
        path: "/admin/attention",
      };
    }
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
      ? `${capitalised(shownStatus(first))}${by}`
      : `${tallies.map((tally) => `${tally.size} ${shownStatus(tally)}`).join(", ")}${by && `. Last moved${by}`}`;
  return {
    title: size === 1 ? "Order to deliver by hand" : `${plural(size, "order")} to deliver by hand`,
    gist,
    facts: lines(
      gist,
      html`<code>${first.reference}</code>, bought by ${first.username}`,
      refusal && `Refused by the supplier. ${refusal}`,
    ),
    state: (by !== "" || tallies.some(({ status }) => status !== "pending")) && standing,
    path: size === 1 ? `/admin/orders/${first.reference}` : `/admin/orders?lot=${lot}`,
  };
}

function momoWords({ message }: Matter & { about: "momo" }, by: string): Words {
  const { amountPesewas, payerName, reason, outcome } = message;
  const gist = `${formatCedis(amountPesewas ?? 0)} from ${payerName ?? "an unnamed payer"}`;
  const deed = outcome === "credited" || outcome === "dismissed" ? outcome : "settled";
  return {
    title: "Mobile-money message to review",
    gist,
    facts: lines(gist, reason !== null && reviewReasons[reason]),
    state: reason === null && `${capitalised(deed)}${by}`,
    path: "/admin/momo",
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
