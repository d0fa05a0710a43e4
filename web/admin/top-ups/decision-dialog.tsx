import { Link } from "@remix-run/react";
import { type ReactElement, useContext } from "react";
import type { Decision, TopUp } from "#domain/money/top-ups";
import type { TopUpEvidence } from "#domain/office/top-up-approval";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { FormContext } from "../../forms/form-context";
import { ButtonLink } from "../../ui/button";
import { Checkbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { DateTime } from "../../ui/date-time";
import { Dialog } from "../../ui/dialog";
import { Fact, Facts } from "../../ui/facts";
import { AmountField, Field } from "../../ui/field";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";

type Props = { evidence: TopUpEvidence; decision: Decision["status"] };

/** Asks before one top-up is approved or declined, with all that the shop has stored about its payment. */
export function DecisionDialog({ evidence, decision }: Props): ReactElement {
  if (evidence.topUp.status === "pending" && decision === "declined") return <Decline {...evidence} />;
  return evidence.obstacle === null ? <Approve {...evidence} /> : <Blocked {...evidence} />;
}

function Approve(evidence: TopUpEvidence): ReactElement {
  const { topUp, suggestedPesewas, hasOpenText, leftPesewas } = evidence;
  return (
    <Confirm
      // A payment SMS that arrives while the dialog is open changes the suggested amount.
      key={suggestedPesewas}
      title="Approve this top-up?"
      confirmLabel={<ApproveLabel username={topUp.username} />}
      intent="decide"
      values={{ status: "approved", reference: topUp.reference }}
      fields={["amount"]}
      movesMoney
    >
      <Evidence {...evidence} />
      <AmountField
        name="amount"
        label="Amount to credit"
        hint={
          leftPesewas === null
            ? "Approve only what you have seen in your mobile-money account. This is final."
            : `Approve only what you know has arrived. This is final. You have ${formatCedis(leftPesewas)} left today.`
        }
        defaultValue={plainCedis(suggestedPesewas)}
        check={parseCedis}
      />
      {hasOpenText && leftPesewas === null && <Overrule suggestedPesewas={suggestedPesewas} />}
    </Confirm>
  );
}

/** Without scripts the amount in the label could be stale, so only the field shows it. */
function ApproveLabel({ username }: Pick<TopUp, "username">): ReactElement {
  const amount = parseCedis(useContext(FormContext).current?.amount ?? "");
  return (
    <span className="min-w-0 py-1.5 leading-tight">
      Approve top-up
      <span className="block text-xs font-normal whitespace-normal wrap-anywhere">
        {amount.ok ? `${formatCedis(amount.value)} to ${username}` : `for ${username}`}
      </span>
    </span>
  );
}

/** Shown only when the amount differs from that of the payment SMS. */
function Overrule({ suggestedPesewas }: Pick<TopUpEvidence, "suggestedPesewas">): ReactElement | null {
  const { current, returned } = useContext(FormContext);
  const amount = parseCedis((current ?? returned).amount ?? "");
  if (!amount.ok || amount.value === suggestedPesewas) return null;
  return <Checkbox name="force" label="Overrule the text" hint="My statement shows this amount." />;
}

function Decline(evidence: TopUpEvidence): ReactElement {
  const { topUp, hasOpenText, hasOthersPending } = evidence;
  const declineAll = useListAddress({ declineAllOf: topUp.userId });
  return (
    <Confirm
      title="Decline this top-up?"
      confirmLabel="Decline top-up"
      danger
      intent="decide"
      values={{ status: "declined", reference: topUp.reference }}
      fields={["reason"]}
      movesMoney
    >
      <Evidence
        {...evidence}
        warnings={hasOpenText ? ["A payment text for this top-up has not been credited."] : []}
      />
      <p className="text-sm text-muted">
        Nothing is credited. This is final.{" "}
        {hasOthersPending && (
          <Link to={declineAll} className="link wrap-anywhere" replace preventScrollReset>
            {`See all that ${topUp.username} has pending`}
          </Link>
        )}
      </p>
      <Field name="reason" label="Reason" hint="Optional. The user sees it." autoComplete="off" />
    </Confirm>
  );
}

function Blocked(evidence: TopUpEvidence): ReactElement {
  const { topUp, obstacle, needsAnother } = evidence;
  const isPending = topUp.status === "pending";
  const decline = useListAddress({ decision: "declined", reference: topUp.reference });
  const already = isPending ? "Already credited" : `Already ${topUp.status}`;
  return (
    <Dialog title={needsAnother ? "Someone else must approve this" : already} close={useListAddress()}>
      <div className="flex flex-col gap-4">
        <Evidence {...evidence} warnings={obstacle ? [obstacle] : []} />
        {isPending && !needsAnother && (
          <ButtonLink to={decline} variant="softDanger" replace preventScrollReset>
            Decline it
          </ButtonLink>
        )}
      </div>
    </Dialog>
  );
}

function Evidence({ topUp, warnings, texts }: TopUpEvidence): ReactElement {
  return (
    <>
      {warnings.length > 0 && (
        <Message tone="warning">
          <ul className="flex flex-col gap-1.5 wrap-anywhere">
            {[...new Set(warnings)].map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </Message>
      )}
      <Facts boxed>
        <Fact label="User">{topUp.username}</Fact>
        <Fact label="Phone">{formatPhone(topUp.userPhone)}</Fact>
        <Fact label="Reference">{topUp.reference}</Fact>
        {topUp.transactionId && <Fact label="Transaction">{topUp.transactionId}</Fact>}
        {topUp.paidTo && <Fact label="Sent to">{`The ${topUp.paidTo} account`}</Fact>}
        <Fact label="Amount">{formatCedis(topUp.amountPesewas)}</Fact>
      </Facts>
      {texts.length === 0 && (
        <p className="text-sm font-medium">No text with its code or transaction ID has reached the shop.</p>
      )}
      {texts.map(({ id, text, note, createdAt }) => (
        <figure key={id} className="text-sm wrap-anywhere">
          <figcaption className="mb-1.5 font-medium">
            Text of <DateTime at={createdAt} />. {note}
          </figcaption>
          <blockquote className="rounded-xl bg-page p-3 whitespace-pre-wrap text-muted">{text}</blockquote>
        </figure>
      ))}
    </>
  );
}
