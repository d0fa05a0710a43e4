import type { ReactElement } from "react";
import type { ShownPrompt } from "#domain/selling/checkout";
import { missedPromptSteps } from "#values/missed-prompt";
import { type DataNetwork, dataNetworks } from "#values/networks";
import { formatPhone, parsePhone } from "#values/phone";
import { Form, SubmitButton } from "../forms/form";
import { useFailure } from "../forms/use-failure";
import { Field, PhoneField, Select } from "../ui/field";

/** What the payer can do about a mobile-money prompt that is not paid yet. */
export function PromptSteps({ prompt }: { prompt: ShownPrompt }): ReactElement {
  const { state, canRetry } = prompt;
  const hasEnded = state === "failed" || state === "expired";
  return (
    <>
      {state === "needs_code" && <CodeForm />}
      {state === "waiting" && <MissedPrompt network={prompt.payerNetwork} />}
      {canRetry ? (
        <Retry prompt={prompt} hasEnded={hasEnded} />
      ) : (
        hasEnded && (
          <p className="text-center text-sm text-muted">
            No more prompts can be sent for this. If you have not paid, start again from the shop.
          </p>
        )
      )}
    </>
  );
}

function CodeForm(): ReactElement {
  return (
    <Form intent="code" fields={["code"]} replace preventScrollReset>
      <Field name="code" label="One-time code" inputMode="numeric" autoComplete="one-time-code" required />
      <SubmitButton>Confirm the code</SubmitButton>
    </Form>
  );
}

function MissedPrompt({ network }: { network: DataNetwork }): ReactElement {
  const { dial, steps } = missedPromptSteps[network];
  return (
    <div className="rounded-xl bg-sunken px-3.5 py-3 text-sm">
      <h2 className="font-semibold">No prompt on your phone?</h2>
      <p>
        Dial{" "}
        <a href={`tel:${encodeURIComponent(dial)}`} className="link">
          {dial}
        </a>
        {`. ${steps.join(" ")}`}
      </p>
    </div>
  );
}

/** One element in every state, so that what is being typed outlasts the prompt's end. */
function Retry({ prompt, hasEnded }: { prompt: ShownPrompt; hasEnded: boolean }): ReactElement {
  // Without scripts a refusal comes on a new page, where a closed disclosure would hide it.
  const [failure] = useFailure("retry");
  return (
    <details open={hasEnded || failure !== null}>
      <summary className={hasEnded ? "hidden" : "link cursor-pointer py-3 text-sm"}>
        Send again, or change the number
      </summary>
      <RetryForm prompt={prompt} isMain={hasEnded} />
    </details>
  );
}

function RetryForm({ prompt, isMain }: { prompt: ShownPrompt; isMain: boolean }): ReactElement {
  return (
    <Form
      intent="retry"
      values={{ after: prompt.number }}
      fields={["payerPhone", "payerNetwork"]}
      replace
      preventScrollReset
    >
      <PhoneField
        name="payerPhone"
        label="Number that pays"
        defaultValue={formatPhone(prompt.payerPhone)}
        check={parsePhone}
      />
      <Select
        name="payerNetwork"
        label="Mobile-money network"
        hint="Choose it if the number has moved to another network."
        options={[["", "Automatic"], ...dataNetworks]}
      />
      <SubmitButton variant={isMain ? "primary" : "secondary"}>Send a new prompt</SubmitButton>
      <p className="-mt-1 text-center text-xs text-muted">
        Approve only one. If you approve two, the second goes to your wallet, less the fee.
      </p>
    </Form>
  );
}
