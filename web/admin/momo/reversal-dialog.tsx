import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ReversalChoice } from "#domain/money/top-ups";
import type { Result } from "#values/result";
import { describeCandidate, describeEffect, describeReversal } from "#values/reversals";
import { Form, SubmitButton } from "../../forms/form";
import { Dialog } from "../../ui/dialog";
import { Message } from "../../ui/message";
import { labelOf } from "./reversal-card";
import { reviewListAddress } from "./review-dialog";

/** Confirms what the address chose for a reversal, or says why that cannot be done. */
export function ReversalDialog({ choice }: { choice: Result<ReversalChoice> }): ReactElement {
  const [params] = useSearchParams();
  return (
    <Dialog title="Settle the reversal" close={reviewListAddress(params)}>
      {choice.ok ? <Confirmation {...choice.value} /> : <Message tone="warning">{choice.message}</Message>}
    </Dialog>
  );
}

function Confirmation({ details, candidate }: ReversalChoice): ReactElement {
  return (
    <Form intent="reversal" replace preventScrollReset>
      <input type="hidden" name="id" value={details.id} />
      {candidate && <input type="hidden" name="payment" value={candidate.key} />}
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
    </Form>
  );
}
