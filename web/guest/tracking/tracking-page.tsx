import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { Shop } from "#domain/kernel";
import { formatTime } from "#values/dates";
import { formatPhone } from "#values/phone";
import type { GuestPage } from "../layout/document";
import { Banner, ButtonLink, Message } from "../layout/parts";
import formsScript from "../scripts/forms.ts?inline-script";
import script from "../scripts/track.ts?inline-script";
import { Details } from "./details";
import { headlineOf } from "./headline";
import { ProblemForm, problemTitle } from "./help";
import type { News } from "./news";
import { RetryForm } from "./payment-steps";
import { nextRefresh } from "./refresh";
import { firstWaitSeconds, hasForm, stageOf } from "./stage";
import { buyAgainPath, type Tracked } from "./tracked";
import css from "./tracking.css?inline";

export function trackingPage(shop: Shop, tracked: Tracked, query: URLSearchParams): GuestPage {
  const { version, waitSeconds } = newsOf(shop, { ...tracked, sent: undefined });
  const refresh = nextRefresh(tracked, query.get("check"));
  const body = (
    <>
      <div id="status" role="status">
        <Status {...tracked} />
      </div>
      <p id="offline" className="message warning" role="status" />
      <div id="details" className="stack" data-version={version} data-wait={waitSeconds}>
        <Outcome tracked={tracked} done={query.get("done")} />
        <Details {...tracked} />
      </div>
      {waitSeconds > 0 && !refresh && (
        <noscript>
          <ButtonLink href={tracked.path}>Check again</ButtonLink>
        </noscript>
      )}
    </>
  );
  return { brand: tracked.brand, title: headlineOf(tracked.purchase).title, body, refresh, css, script };
}

export function newsOf(shop: Shop, tracked: Tracked): News {
  const status = renderToStaticMarkup(<Status {...tracked} />);
  const details = renderToStaticMarkup(<Details {...tracked} />);
  return {
    version: shop.vault.fingerprint(status + details).slice(0, 10),
    waitSeconds: firstWaitSeconds(tracked.purchase),
    title: `${headlineOf(tracked.purchase).title} · ${tracked.brand.name}`,
    status,
    details,
  };
}

/** A form on a page of its own, where nothing refreshes while it is typed. Undefined if it does not apply now. */
export function taskPage(tracked: Tracked, task: string | null | undefined): GuestPage | undefined {
  const { purchase, brand, path } = tracked;
  const page = (title: string, form: ReactElement): GuestPage => {
    const body = (
      <>
        <h1>{title}</h1>
        {form}
        <ButtonLink href={path}>Back to the order</ButtonLink>
      </>
    );
    return { brand, title, body, script: formsScript };
  };
  if (task === "problem" && purchase.order) return page(problemTitle(tracked), <ProblemForm {...tracked} />);
  if (task === "retry" && purchase.prompt?.canRetry && stageOf(purchase) !== "unpaid")
    return page("Send a new prompt", <RetryForm {...tracked} />);
  return undefined;
}

function Status({ purchase }: Tracked): ReactElement {
  const lastNote = purchase.problem?.notes.at(-1)?.kind;
  const isAnswered = lastNote === "replied" || lastNote === "closed";
  return (
    <div className="stack">
      <Banner {...headlineOf(purchase)} />
      {isAnswered && <Message tone="info">The shop has answered your problem, below.</Message>}
    </div>
  );
}

/** What came of the form that led here. */
function Outcome({ tracked, done }: { tracked: Tracked; done: string | null }): ReactElement | null {
  const { purchase, sent } = tracked;
  // The order moved on meanwhile, so the form that would show this refusal is no longer drawn.
  if (sent?.refusal && !hasForm(tracked, sent.values.intent))
    return <Message tone="danger">{sent.refusal.message}</Message>;
  if (done === "send-link")
    return (
      <Message tone="success">{`The link is on its way to ${formatPhone(purchase.payerPhone)}.`}</Message>
    );
  if (done === "problem") return <Message tone="success">Your message was sent to the shop.</Message>;
  if (done !== "before" || !purchase.isPaid) return null;
  return (
    <a className="message warning" href={buyAgainPath(tracked)}>
      {`You already bought this at ${formatTime(purchase.createdAt)}, so you were not charged again. Buy it once more ›`}
    </a>
  );
}
