import type { ReactElement } from "react";
import { ButtonLink, Message } from "../layout/parts";
import { describeRefund } from "./headline";
import { Help, ProblemThread } from "./help";
import { CodeForm, MissedPrompt, RetryForm } from "./payment-steps";
import { Receipt } from "./receipt";
import { Remedies } from "./remedies";
import { extraRefunds, type Stage, stageOf } from "./stage";
import { buyAgainPath, type Tracked } from "./tracked";

/** What the buyer can do at each stage. */
const nextSteps: Partial<Record<Stage, (tracked: Tracked) => ReactElement | null>> = {
  approving: MissedPrompt,
  unconfirmed: MissedPrompt,
  needsCode: CodeForm,
  unpaid: RetryForm,
  choosing: Remedies,
  delivered: BuyAgain,
  arrivedAnyway: BuyAgain,
  refunding: BuyAgain,
  refunded: BuyAgain,
};

/** All of the tracking page that is under its headline. */
export function Details(tracked: Tracked): ReactElement {
  const { purchase, notices } = tracked;
  const NextStep = nextSteps[stageOf(purchase)];
  return (
    <>
      {notices.map(({ state, message }) => (
        <Message key={message} tone={state === "usual" ? "info" : "warning"}>
          {message}
        </Message>
      ))}
      {extraRefunds(purchase).map((refund) => (
        <Message key={refund.reference} tone="info">
          {`A second payment arrived for this order. ${describeRefund(refund)}`}
        </Message>
      ))}
      {NextStep && <NextStep {...tracked} />}
      <ProblemThread {...tracked} />
      <Receipt {...tracked} />
      <Help {...tracked} />
    </>
  );
}

function BuyAgain(tracked: Tracked): ReactElement {
  return (
    <ButtonLink href={buyAgainPath(tracked)} isPrimary>
      Buy again
    </ButtonLink>
  );
}
