import { useActionData } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import type { Matches } from "#domain/batches/match-failures";
import type { BatchLine } from "#domain/batches/view-batches";
import { plural } from "#values/text";
import { type Failure, isFailure } from "../../failure";
import { Card } from "../../ui/card";
import { Field, Textarea } from "../../ui/field";
import { Form, SubmitButton } from "../../ui/form";
import { Message } from "../../ui/message";

export type Preview = Matches & { numbers: string };

const MAX_UNMATCHED_SHOWN = 100;

export function FailuresCard(): ReactElement {
  const preview = usePreview();
  return (
    <Card title="Did some fail?">
      <Form intent="match" fields={["numbers"]} replace preventScrollReset>
        <Textarea
          name="numbers"
          label="Numbers that failed"
          hint="Paste them as your supplier sent them. You check the matches before anything changes."
          rows={4}
          defaultValue={preview?.numbers}
        />
        <SubmitButton variant="secondary">Find these orders</SubmitButton>
      </Form>
      {preview && <Choice key={preview.numbers} {...preview} />}
    </Card>
  );
}

/** The latest preview. It outlasts a live update, and a refusal of the remedy that it offers. */
function usePreview(): Preview | undefined {
  const answer = useActionData() as Preview | Failure | undefined;
  const [held, setHeld] = useState<Preview>();
  const isKept = answer === undefined || (isFailure(answer) && answer.values.intent !== "match");
  const latest = isKept ? held : isFailure(answer) ? undefined : answer;
  if (latest !== held) setHeld(latest);
  return latest;
}

function Choice({ matched, unsure, unmatched }: Matches): ReactElement {
  const unshown = unmatched.length - MAX_UNMATCHED_SHOWN;
  return (
    <div className="mt-5 flex flex-col gap-4 border-t border-line pt-5">
      {unmatched.length > 0 && (
        <Message tone="warning">
          {`${plural(unmatched.length, "number")} left out`}
          <ul className="mt-1 font-normal wrap-anywhere">
            {unmatched.slice(0, MAX_UNMATCHED_SHOWN).map(({ typed, problem }) => (
              <li key={typed}>{`${typed}: ${problem}`}</li>
            ))}
            {unshown > 0 && <li>{`And ${unshown} more.`}</li>}
          </ul>
        </Message>
      )}
      {matched.length + unsure.length > 0 && (
        <Form intent="remedy" fields={["reason"]} movesMoney replace>
          <Lines legend={`${plural(matched.length, "order")} matched`} lines={matched} />
          <Lines legend="Not sure: tick those that failed" lines={unsure} />
          <Field
            name="reason"
            label="Reason for a refund (optional)"
            hint="The buyer sees it."
            autoComplete="off"
          />
          {/* Enter presses a form's first button, and must not choose between two final steps. */}
          <button type="submit" disabled hidden />
          <div className="flex flex-wrap gap-3 *:flex-1 *:whitespace-nowrap">
            <SubmitButton name="remedy" value="redeliver">
              Redeliver in a new batch
            </SubmitButton>
            <SubmitButton name="remedy" value="refund" variant="softDanger">
              Refund to wallets
            </SubmitButton>
          </div>
        </Form>
      )}
    </div>
  );
}

type LinesProps = { legend: string; lines: (BatchLine & { doubt?: string })[] };

function Lines({ legend, lines }: LinesProps): ReactElement | null {
  if (lines.length === 0) return null;
  return (
    <fieldset className="min-w-0">
      <legend className="text-sm font-semibold">{legend}</legend>
      <div className="max-h-80 overflow-y-auto">
        {lines.map(({ reference, receiver, offer, username, doubt }) => (
          <label key={reference} className="flex min-h-11 items-center gap-3 py-1.5">
            <input
              type="checkbox"
              name="order"
              value={reference}
              defaultChecked={!doubt}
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
