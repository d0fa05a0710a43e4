import type { ReactElement } from "react";
import { missedPromptSteps } from "#values/missed-prompt";
import { formatCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { Field, Hidden, PayerNetworkField, PhoneField, Submit } from "../layout/form";
import { ButtonLink, Message } from "../layout/parts";
import { buyAgainPath, formOf, type Tracked } from "./tracked";

export function MissedPrompt({ purchase: { prompt }, path }: Tracked): ReactElement | null {
  if (!prompt) return null;
  const { dial, steps } = missedPromptSteps[prompt.payerNetwork];
  return (
    <div className="card">
      <h2>No prompt?</h2>
      <ol>
        <li>
          Dial <a href={`tel:${encodeURIComponent(dial)}`}>{dial}</a> on the {prompt.payerNetwork} phone.
        </li>
        {steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      {prompt.text && <small>{`Paystack says: ${prompt.text}`}</small>}
      {prompt.canRetry && <ButtonLink href={`${path}?show=retry`}>Send a new prompt</ButtonLink>}
    </div>
  );
}

export function CodeForm(tracked: Tracked): ReactElement {
  const { purchase, path } = tracked;
  const form = formOf(tracked, "code");
  return (
    <form className="card" method="post" action={path}>
      {purchase.prompt?.text && <Message tone="info">{purchase.prompt.text}</Message>}
      <Field form={form} name="code" label="One-time code" hint={`For ${formatPhone(purchase.payerPhone)}.`}>
        {(control) => <input {...control} inputMode="numeric" autoComplete="one-time-code" required />}
      </Field>
      <Hidden values={{ intent: "code" }} />
      <Submit form={form} fields={["code"]}>
        Continue
      </Submit>
      {purchase.prompt?.canRetry && <ButtonLink href={`${path}?show=retry`}>No code? Try again</ButtonLink>}
    </form>
  );
}

export function RetryForm(tracked: Tracked): ReactElement {
  const { prompt, totalPesewas } = tracked.purchase;
  if (!prompt?.canRetry) {
    return (
      <ButtonLink href={buyAgainPath(tracked)} isPrimary>
        Start a new order
      </ButtonLink>
    );
  }
  const form = formOf(tracked, "retry", { payerPhone: formatPhone(prompt.payerPhone) });
  return (
    <form className="card" method="post" action={tracked.path}>
      {prompt.state === "failed" && prompt.text && <Message tone="warning">{prompt.text}</Message>}
      <PhoneField form={form} name="payerPhone" label="Number that pays" />
      <PayerNetworkField
        form={form}
        hint={`The last prompt went to ${prompt.payerNetwork}. If the number is on another network, choose that one.`}
      />
      <Hidden values={{ intent: "retry", after: String(prompt.number) }} />
      <Submit form={form} fields={["payerPhone", "payerNetwork"]}>
        {`Try again: pay ${formatCedis(totalPesewas)}`}
      </Submit>
      <small>This is the same order. If two prompts are both approved, the second payment goes back.</small>
    </form>
  );
}
