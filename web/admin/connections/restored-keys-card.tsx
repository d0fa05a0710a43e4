import type { ReactElement } from "react";
import type { ConnectionView } from "#domain/office/connections";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/checkbox";
import { PROOF_FIELDS, ProofFields, type Prover } from "./proof-fields";

export function RestoredKeysCard({
  services,
  prover,
}: {
  services: ConnectionView[];
  prover: Prover;
}): ReactElement {
  return (
    <Card title="Keys that the restore brought back" className="mb-4">
      <Form
        intent="confirm"
        fields={PROOF_FIELDS}
        className="flex max-w-md flex-col gap-4"
        resetOnSuccess
        replace
      >
        <fieldset>
          <legend className="mb-1 text-sm text-muted">
            These services are off. Tick each key that is still the right one, and replace or remove the
            others below. Each card says when its key was saved.
          </legend>
          {services.map(({ name, label }) => (
            <Checkbox key={name} name="services" value={name} label={label} />
          ))}
        </fieldset>
        <ProofFields {...prover} />
        <SubmitButton className="sm:self-start">Confirm</SubmitButton>
      </Form>
    </Card>
  );
}
