import { useActionData } from "@remix-run/react";
import type { ReactElement } from "react";
import type { PayoutReview } from "#domain/office/payout-review";
import { formatCedis } from "#values/money";
import { type PayoutDecision, payoutEffects } from "#values/payouts";
import { Form, SubmitButton } from "../../forms/form";
import { PayoutBadge } from "../../payouts/payout-badge";
import { Confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Field } from "../../ui/field";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import type { PayoutNote } from "./payout-actions.server";
import { PayoutFacts, PayoutHistory, PayoutWarnings } from "./payout-facts";
import { PayoutButtons } from "./payout-table";
import { SettleForm } from "./settle-form";

type Props = { review: PayoutReview; decision: PayoutDecision | null };

/** A decision that can no longer be made, or that something stops, gives way to the payout as it stands. */
export function PayoutDialog({ review, decision }: Props): ReactElement {
  const { payout, obstacle } = review;
  const canDecide = decision && payout.status === "pending" && (decision === "declined" || obstacle === null);
  return canDecide ? <Decide key={decision} review={review} decision={decision} /> : <Details {...review} />;
}

const WORDS: Record<PayoutDecision, { title: string; verb: string }> = {
  approved: { title: "Send this payout?", verb: "Send" },
  paid: { title: "Pay this by hand?", verb: "Record" },
  declined: { title: "Decline this payout?", verb: "Decline" },
};

function Decide({ review, decision }: { review: PayoutReview; decision: PayoutDecision }): ReactElement {
  const { payout, warnings } = review;
  const { reference, amountPesewas, username, payeeName } = payout;
  const isDecline = decision === "declined";
  return (
    <Confirm
      title={WORDS[decision].title}
      confirmLabel={
        <span className="min-w-0 py-1.5 leading-tight">
          {`${WORDS[decision].verb} ${formatCedis(amountPesewas)}`}
          <span className="block text-xs font-normal whitespace-normal wrap-anywhere">
            {`for ${username}${isDecline ? "" : `, to ${payeeName ?? "an unnamed number"}`}`}
          </span>
        </span>
      }
      danger={isDecline}
      intent="decide"
      values={{ reference, decision }}
      fields={["reason"]}
      movesMoney
    >
      <PayoutWarnings warnings={isDecline ? [] : warnings} problem={payout.problem} />
      <PayoutFacts payout={payout} />
      <p className="text-sm text-muted">{payoutEffects[decision]}</p>
      {isDecline && (
        <Field name="reason" label="Reason" hint={`Optional. ${username} sees it.`} autoComplete="off" />
      )}
    </Confirm>
  );
}

function Details({
  payout,
  obstacle,
  warnings,
  history,
  canTransfer,
  canSettle,
}: PayoutReview): ReactElement {
  const { reference, status, problem, approvedAt } = payout;
  const note = useActionData<Partial<PayoutNote>>()?.note;
  const isUndecided = status === "pending" || status === "awaiting_code";
  const doubts = isUndecided ? (obstacle === null ? warnings : [obstacle]) : [];
  return (
    <Dialog title={`Payout ${reference}`} close={useListAddress()}>
      <div className="flex flex-col gap-4">
        <p role="status">
          <PayoutBadge status={status} />
        </p>
        <PayoutWarnings warnings={doubts} problem={problem} />
        <PayoutFacts payout={payout} />
        {status === "pending" && <PayoutButtons payout={payout} canTransfer={canTransfer} />}
        {status === "awaiting_code" && obstacle === null && <CodeForms {...payout} />}
        {status === "sending" && (
          <p className="text-sm text-muted">
            It may have been sent, so it can be neither declined nor paid by hand unless Paystack says that it
            failed.
          </p>
        )}
        {canTransfer && approvedAt !== null && (
          <Form intent="check" values={{ reference }} replace preventScrollReset>
            <SubmitButton variant="secondary">Ask Paystack now</SubmitButton>
          </Form>
        )}
        {note && <Message tone="info">{note}</Message>}
        {canSettle && <SettleForm reference={reference} />}
        <PayoutHistory history={history} />
      </div>
    </Dialog>
  );
}

function CodeForms({ reference, amountPesewas }: PayoutReview["payout"]): ReactElement {
  const values = { reference };
  return (
    <>
      <Form intent="code" values={values} fields={["code"]} replace preventScrollReset>
        <Field
          name="code"
          label="Paystack's code"
          hint="Paystack sent it to the business's phone or e-mail. Without it, the payout fails after 30 minutes."
          inputMode="numeric"
          autoComplete="one-time-code"
        />
        <SubmitButton>{`Send ${formatCedis(amountPesewas)}`}</SubmitButton>
      </Form>
      <Form intent="resend" values={values} replace preventScrollReset>
        <SubmitButton variant="secondary">Send a new code</SubmitButton>
      </Form>
    </>
  );
}
