import { Form as PlainForm, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ReversalChoice, ReversalDetails } from "#domain/money/top-ups";
import { formatCedis } from "#values/money";
import type { Result } from "#values/result";
import {
  type Candidate,
  debtChoiceLabel,
  describeCandidate,
  describeEffect,
  describeLikeliest,
  describeReversal,
} from "#values/reversals";
import { Form, SubmitButton } from "../../forms/form";
import { Button, ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Dialog } from "../../ui/dialog";
import { Field } from "../../ui/field";
import { Message } from "../../ui/message";
import { Money } from "../../ui/money";
import { Badge } from "../../ui/status-badge";
import { reviewListAddress } from "./review-dialog";

export function ReversalCard({ file }: { file: ReversalDetails }): ReactElement {
  const { id, account, stage, amountPesewas, payerPhone, texts, candidates } = file;
  return (
    <Card>
      <div className="flex items-start justify-between gap-3">
        <h3 className="font-semibold">
          <Money pesewas={amountPesewas} /> {payerPhone && `from ${payerPhone}`}
        </h3>
        <Badge tone={stage === "reversed" ? "danger" : "warning"}>
          {stage === "reversed" ? "Reversed" : "Withheld"}
        </Badge>
      </div>
      <p className="text-xs text-muted">
        Reversal {id}, {account}, <DateTime at={file.sentAt} />
      </p>
      <div className="mt-3 flex flex-col gap-2 text-sm wrap-anywhere">
        {texts.map(({ id, text }) => (
          <blockquote key={id} className="rounded-xl bg-page p-3 whitespace-pre-wrap text-muted">
            {text}
          </blockquote>
        ))}
        {candidates.length === 0 && <p className="font-medium">{describeLikeliest(file)}</p>}
        {candidates.length > 1 && <p className="font-medium">It may be one of these:</p>}
        {candidates.map((candidate) => (
          <div
            key={candidate.key}
            className="flex flex-col items-start gap-2 rounded-xl border border-line p-3"
          >
            <p>{describeCandidate(candidate)}</p>
            {candidate.isCredited && candidate.lostPesewas > 0 && (
              <p className="font-medium">
                <Money pesewas={candidate.lostPesewas} /> of it is no longer in the wallet.
              </p>
            )}
            <ButtonLink
              to={`?reversal=${id}&payment=${candidate.key}`}
              variant="soft"
              size="small"
              preventScrollReset
            >
              {labelOf(candidate)}
            </ButtonLink>
          </div>
        ))}
      </div>
      <PlainForm method="get" className="mt-3 flex items-end gap-2" preventScrollReset>
        <input type="hidden" name="reversal" value={id} />
        <Field
          name="payment"
          label="Another top-up's code"
          className="min-w-0 flex-1"
          autoComplete="off"
          required
        />
        <Button type="submit" variant="secondary">
          Choose
        </Button>
      </PlainForm>
      <ButtonLink
        to={`?reversal=${id}`}
        variant="softDanger"
        size="small"
        className="mt-3"
        preventScrollReset
      >
        {labelOf(undefined)}
      </ButtonLink>
    </Card>
  );
}

function labelOf(candidate: Candidate | undefined): string {
  if (!candidate) return "Dismiss the reversal";
  if (!candidate.isCredited) return "Cancel the payment";
  return candidate.takenBackPesewas > 0
    ? `Take ${formatCedis(candidate.takenBackPesewas)} back`
    : `Book ${formatCedis(candidate.lostPesewas)} as a loss`;
}

/** Confirms what the address chose for a reversal, or says why that cannot be done. */
export function TakeBackDialog({ choice }: { choice: Result<ReversalChoice> }): ReactElement {
  const [params] = useSearchParams();
  return (
    <Dialog title="Settle the reversal" close={reviewListAddress(params)}>
      {choice.ok ? <Confirmation {...choice.value} /> : <Message tone="warning">{choice.message}</Message>}
    </Dialog>
  );
}

function Confirmation({ details, candidate }: ReversalChoice): ReactElement {
  return (
    <Form intent="reversal" values={{ id: details.id, payment: candidate?.key }} replace preventScrollReset>
      <div className="flex flex-col gap-2 text-sm wrap-anywhere">
        <p className="font-semibold">{describeReversal(details)}</p>
        {candidate && <p>{describeCandidate(candidate)}</p>}
        <p>{describeEffect(candidate)}</p>
      </div>
      {candidate && details.warnings.length > 0 && (
        <Message tone="warning">
          {details.warnings.map((warning) => (
            <span key={warning} className="block not-first:mt-2">
              {warning}
            </span>
          ))}
        </Message>
      )}
      <SubmitButton variant="danger">{labelOf(candidate)}</SubmitButton>
      {candidate?.isCredited && candidate.lostPesewas > 0 && (
        <SubmitButton name="allowDebt" value="on" variant="softDanger" className="py-2">
          {debtChoiceLabel(candidate)}
        </SubmitButton>
      )}
    </Form>
  );
}
