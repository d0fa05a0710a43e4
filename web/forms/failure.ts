import { isSecretSetting } from "#values/secret-setting";

/** What an action answers when it did not do what was asked. `Form` shows it. */
export type Failure = {
  ok: false;
  code: string;
  message: string;
  /** A sentence for each field at fault, by the field's name. */
  errors: Record<string, string>;
  /** What was typed, so that a page drawn without scripts keeps it. */
  values: FormValues;
};

export type FormValues = Record<string, string>;

export function isFailure(result: unknown): result is Failure {
  return typeof result === "object" && result !== null && "errors" in result && "values" in result;
}

/** A refusal by the shop, or one that is made in the browser. */
type Reason = { code: string; message: string; field?: string };

export function toFailure({ code, message, field }: Reason, values: FormValues): Failure {
  return { ok: false, code, message, errors: field ? { [field]: message } : {}, values };
}

/** The text fields of a form that are safe to send back: never a password, or a service's key. */
export function typedValues(form: FormData | URLSearchParams): FormValues {
  const values: FormValues = {};
  for (const [name, value] of form) {
    if (typeof value === "string" && !/password/i.test(name) && !isSecretSetting(name)) values[name] = value;
  }
  return values;
}
