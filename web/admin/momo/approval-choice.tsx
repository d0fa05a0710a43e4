import type { ReactElement } from "react";
import type { ListedMessage } from "#domain/money/top-ups";
import { DateTime } from "../../ui/date-time";

type Props = { approvals: ListedMessage["approvals"]; payer: string | undefined };

/** The top-ups that a payment could be matched to. Each that is not its payer's own carries a warning. */
export function ApprovalChoice({ approvals, payer }: Props): ReactElement {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="mb-1.5 text-sm font-medium">Which top-up did it pay for?</legend>
      {approvals.map(({ reference, username, approvedAt, isOwn }, index) => (
        <label key={reference} className="flex min-h-11 items-center gap-3 rounded-xl border border-line p-3">
          <input
            type="radio"
            name="reference"
            value={reference}
            defaultChecked={index === 0}
            className="size-5 shrink-0"
          />
          <span className="min-w-0 text-sm wrap-anywhere">
            <b>{`${reference}, ${username}`}</b>
            <span className="block text-muted">
              Approved <DateTime at={approvedAt} />
            </span>
            {!isOwn && (
              <span className="block font-medium text-danger">
                {payer
                  ? `Another user's top-up. If this payment is from ${payer}, they will not be credited for it.`
                  : `Nothing ties this payment to ${username}. If it is another user's, they will not be credited for it.`}
              </span>
            )}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
