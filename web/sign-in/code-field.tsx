import type { ReactElement } from "react";
import { Field, type FieldProps } from "../ui/field";

/** Sent as `code`. Takes an authenticator app's code or a recovery code. */
export function CodeField(props: Partial<FieldProps>): ReactElement {
  return (
    <Field name="code" label="Code" inputMode="numeric" autoComplete="one-time-code" required {...props} />
  );
}
