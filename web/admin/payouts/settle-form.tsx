import type { ReactElement } from "react";
import { Form, SubmitButton } from "../../forms/form";
import { Field, type Option, Select } from "../../ui/field";

const OUTCOMES: Option[] = [
  ["", "Choose…"],
  ["paid", "It was paid"],
  ["failed", "It failed: return it to the agent"],
];

/** For a transfer that has been open for over a day. */
export function SettleForm({ reference }: { reference: string }): ReactElement {
  return (
    <Form intent="settle" values={{ reference }} fields={["outcome", "evidence"]} replace preventScrollReset>
      <p className="text-sm text-muted">
        The shop cannot learn how this transfer ended. Find it in Paystack's dashboard, or ask their support,
        and record the answer. Do not guess: if you return money that was sent, the agent is paid twice.
      </p>
      <Select name="outcome" label="How it ended" options={OUTCOMES} />
      <Field
        name="evidence"
        label="What Paystack said"
        hint="Such as a support ticket's number."
        autoComplete="off"
      />
      <SubmitButton variant="danger">Record the answer</SubmitButton>
    </Form>
  );
}
