import { type ReactElement, useContext, useState } from "react";
import type { ConnectionField, ConnectionView } from "#domain/office/connections";
import { FormContext } from "../../forms/form-context";
import { Checkbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { Field, Select } from "../../ui/field";
import { Message } from "../../ui/message";
import { CopyLine } from "./copy-line";
import { PROOF_FIELDS, ProofFields, type Prover } from "./proof-fields";

type Props = { service: ConnectionView; prover: Prover };

export function KeyDialog({ service, prover }: Props): ReactElement {
  const { name, label, version, fields, source, openWork, webhookUrl } = service;
  return (
    <Confirm
      title={source === "none" ? `Connect ${label}` : `Change ${label}`}
      intent="save"
      values={{ service: name, version }}
      fields={[...fields.map((field) => field.name), ...PROOF_FIELDS, "isForced"]}
      confirmLabel="Test and save"
      movesMoney
    >
      {openWork && <Message tone="warning">{openWork}</Message>}
      {fields.map((field) => (
        <SettingField key={field.name} {...field} />
      ))}
      {webhookUrl && (
        <CopyLine label={`Give ${label} this webhook address`} text={webhookUrl} what="the address" />
      )}
      <ProofFields {...prover} />
      <SaveAnyway />
    </Confirm>
  );
}

export function RemoveDialog({ service, prover }: Props): ReactElement {
  const { name, label, version, removal, openWork } = service;
  return (
    <Confirm
      title={`Remove what is saved for ${label}?`}
      intent="remove"
      values={{ service: name, version }}
      fields={PROOF_FIELDS}
      confirmLabel="Remove"
      danger
      movesMoney
    >
      {removal?.refusal ? (
        <Message tone="warning">{removal.refusal}</Message>
      ) : (
        <p>{removal?.fallsBack ? "The Worker's secret takes over." : `The shop stops using ${label}.`}</p>
      )}
      {openWork && <Message tone="warning">{openWork}</Message>}
      <ProofFields {...prover} />
    </Confirm>
  );
}

export function RegisterDialog({ service, prover }: Props): ReactElement {
  const { name, label, version } = service;
  return (
    <Confirm
      title={`Have ${label} report to this shop?`}
      intent="register"
      values={{ service: name, version }}
      fields={PROOF_FIELDS}
      confirmLabel="Register webhook"
      movesMoney
    >
      <p>The shop gives {label} its address, and saves the new secret that comes back.</p>
      <Message tone="warning">
        Any other shop that uses the same {label} account stops getting its reports.
      </Message>
      <ProofFields {...prover} />
    </Confirm>
  );
}

function SettingField({ name, label, help, choices, isSecret, from, value }: ConnectionField): ReactElement {
  const shared = { name, label, hint: help, defaultValue: value };
  if (choices) return <Select {...shared} options={choices} />;
  return (
    <Field
      {...shared}
      placeholder={isSecret && from ? "Leave empty to keep it" : undefined}
      autoComplete="off"
      autoCapitalize="none"
      autoCorrect="off"
      spellCheck={false}
    />
  );
}

/** Offered once the service has failed the test, and from then on, so that a mistyped password keeps the tick. */
function SaveAnyway(): ReactElement {
  const { errors, returned } = useContext(FormContext);
  const [isOffered, setIsOffered] = useState(false);
  if (!isOffered && (errors.isForced || returned.isForced)) setIsOffered(true);
  return (
    <>
      {errors.isForced && (
        <div data-refusal>
          <Message tone="danger">{errors.isForced}</Message>
        </div>
      )}
      {isOffered && (
        <Checkbox
          name="isForced"
          label="Save even if the test fails"
          hint="For a key that you know is right, while its service is down."
          defaultChecked={"isForced" in returned}
        />
      )}
    </>
  );
}
