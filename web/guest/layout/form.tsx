import type { ComponentProps, ReactElement, ReactNode } from "react";
import { dataNetworks } from "#values/networks";
import type { Refusal } from "#values/result";
import { Message } from "./parts";

/** What a form is drawn with: what was typed, and why it was refused, if it was. */
export interface FormState {
  values: Record<string, string | undefined>;
  refusal?: Refusal | undefined;
}

export function Hidden({ values }: Pick<FormState, "values">): ReactElement {
  return (
    <>
      {Object.entries(values).map(
        ([name, value]) => value && <input key={name} type="hidden" name={name} value={value} />,
      )}
    </>
  );
}

type FieldProps = { form: FormState; name: string; label: string; hint?: string };
type ControlProps = Pick<ComponentProps<"input">, "id" | "name" | "className" | "autoFocus" | "defaultValue">;

/** A control under its label, with its hint or its error. A refused one takes the focus, and so comes into view. */
export function Field(props: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactElement {
  const { form, name, label, hint } = props;
  const error = form.refusal?.field === name ? form.refusal.message : undefined;
  const noteId = error || hint ? `${name}-note` : undefined;
  const control = {
    id: name,
    name,
    className: "control",
    defaultValue: form.values[name],
    "aria-describedby": noteId,
    ...(error && { "aria-invalid": true, autoFocus: true }),
  };
  return (
    <div>
      <label htmlFor={name}>{label}</label>
      {props.children(control)}
      {noteId && (
        <div id={noteId}>{error ? <Message tone="danger">{error}</Message> : <small>{hint}</small>}</div>
      )}
    </div>
  );
}

export function PhoneField({ isOptional, ...field }: FieldProps & { isOptional?: boolean }): ReactElement {
  return (
    <Field {...field}>
      {(control) => <input {...control} type="tel" inputMode="numeric" required={!isOptional} />}
    </Field>
  );
}

/** For a payer who has moved their number to another network. */
export function PayerNetworkField({ form, hint }: { form: FormState; hint: string }): ReactElement {
  return (
    <Field form={form} name="payerNetwork" label="Mobile-money network" hint={hint}>
      {(control) => (
        <select {...control}>
          <option value="">Automatic</option>
          {dataNetworks.map((network) => (
            <option key={network}>{network}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

type SubmitProps = {
  form?: FormState;
  /** The fields that show their own errors. Any other refusal is shown here, above the button. */
  fields?: string[];
  isPrimary?: boolean;
  id?: string;
  children: ReactNode;
};

export function Submit({ form, fields = [], isPrimary = true, id, children }: SubmitProps): ReactElement {
  const stray = form?.refusal && !fields.includes(form.refusal.field ?? "") ? form.refusal : undefined;
  return (
    <>
      {stray && (
        // biome-ignore lint/a11y/noAutofocus: the focus is what brings the refusal into view without a script
        <p className="message danger" role="alert" tabIndex={-1} autoFocus>
          {stray.message}
        </p>
      )}
      <p className="message warning" role="alert" data-offline="" />
      <button type="submit" id={id} className={isPrimary ? "button primary" : "button"}>
        {children}
      </button>
    </>
  );
}
