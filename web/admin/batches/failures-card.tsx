import { useActionData } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import type { FailureMatches, ShownBatchItem } from "#domain/fulfilment/batches";
import type { RefundQuote } from "#values/refund-quote";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { Preview } from "../../forms/preview";
import { Card } from "../../ui/card";
import { Field, Textarea } from "../../ui/field";
import { Message } from "../../ui/message";
import { ConfirmRefund } from "./confirm-refund";

/** The orders that match the pasted `numbers`, with what was chosen when the form was sent. */
export type FoundFailures = FailureMatches & {
  numbers: string;
  reason: string;
  ticked: string[] | null;
  /** The count and total of the ticked orders, while their refund waits to be confirmed. */
  quote: RefundQuote | null;
};

const MAX_UNMATCHED_SHOWN = 100;

export function FailuresCard(): ReactElement {
  // Remix drops action data at each live update, so the latest matches are kept in state.
  const answer = useActionData<{ found?: FoundFailures }>()?.found;
  const [found, setFound] = useState(answer);
  if (answer && answer !== found) setFound(answer);
  const [cancelled, setCancelled] = useState<FoundFailures>();
  const [remedied, setRemedied] = useState(0);

  /** Only a finished refund or redelivery returns no matches. The form is then reset. */
  function clearIfRemedied(): void {
    if (answer) return;
    setFound(undefined);
    setRemedied(remedied + 1);
  }

  return (
    <Card title="Did some fail?">
      <Form
        key={remedied}
        intent="failures"
        fields={["numbers", "reason"]}
        onSuccess={clearIfRemedied}
        movesMoney
        replace
        preventScrollReset
      >
        <Textarea
          name="numbers"
          label="Numbers that failed"
          hint="Paste them as your supplier sent them. You check the matches before anything changes."
          rows={4}
          defaultValue={found?.numbers}
        />
        {/* Enter presses a form's first button, so it never refunds or redelivers. */}
        <SubmitButton variant="secondary">Find these orders</SubmitButton>
        {found && (
          <Preview
            key={found.numbers}
            of={{ numbers: found.numbers }}
            whenStale="The numbers have changed. Find their orders again."
          >
            <RemedyChoice {...found} />
          </Preview>
        )}
        {found?.quote && found !== cancelled && (
          <ConfirmRefund quote={found.quote} items={tickedItems(found)} close={() => setCancelled(found)} />
        )}
      </Form>
    </Card>
  );
}

/** The doubtful ones come first, since they most need a second look. */
function tickedItems({ matched, unsure, ticked }: FoundFailures): ShownBatchItem[] {
  const references = new Set(ticked);
  return [...unsure, ...matched].filter(({ reference }) => references.has(reference));
}

function RemedyChoice({ matched, unsure, unmatched, reason, ticked }: FoundFailures): ReactElement {
  const unshown = unmatched.length - MAX_UNMATCHED_SHOWN;
  return (
    <div className="mt-1 flex flex-col gap-4 border-t border-line pt-5">
      {unmatched.length > 0 && (
        <Message tone="warning">
          {`${plural(unmatched.length, "number")} left out`}
          <ul className="mt-1 font-normal wrap-anywhere">
            {unmatched.slice(0, MAX_UNMATCHED_SHOWN).map(({ typed, problem }) => (
              <li key={typed}>{`${typed}: ${problem}`}</li>
            ))}
            {unshown > 0 && <li>{`And ${unshown.toLocaleString("en")} more.`}</li>}
          </ul>
        </Message>
      )}
      {matched.length + unsure.length > 0 && (
        <>
          <ItemChecklist
            legend={`${plural(matched.length, "order")} matched`}
            items={matched}
            ticked={ticked}
          />
          <ItemChecklist legend="Not sure: tick those that failed" items={unsure} ticked={ticked} />
          <Field
            name="reason"
            label="Reason for a refund (optional)"
            hint="The buyer sees it."
            autoComplete="off"
            defaultValue={reason}
          />
          <div className="flex flex-wrap gap-3 *:flex-1 *:whitespace-nowrap">
            <SubmitButton name="remedy" value="redeliver">
              Redeliver in a new batch
            </SubmitButton>
            <SubmitButton name="remedy" value="refund" variant="softDanger">
              Refund the buyers
            </SubmitButton>
          </div>
        </>
      )}
    </div>
  );
}

type ItemChecklistProps = Pick<FoundFailures, "ticked"> & {
  legend: string;
  items: (ShownBatchItem & { doubt?: string })[];
};

function ItemChecklist({ legend, items, ticked }: ItemChecklistProps): ReactElement | null {
  if (items.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="text-sm font-semibold">{legend}</legend>
      <div className="max-h-80 overflow-y-auto">
        {items.map(({ reference, receiver, offer, username, doubt }) => (
          <label key={reference} className="flex min-h-11 items-center gap-3 py-1.5">
            <input
              type="checkbox"
              name="order"
              value={reference}
              defaultChecked={ticked ? ticked.includes(reference) : !doubt}
              className="size-5 shrink-0"
            />
            <span className="font-medium wrap-anywhere">
              {`${receiver} ${offer} `}
              <span className="block text-sm font-normal text-muted">
                {`Order ${reference} by ${username}. ${doubt ?? ""}`}
              </span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
