import type { ReactElement } from "react";
import { invalid } from "#values/result";
import { PasswordField } from "../ui/password-field";

export const passwordsDiffer = invalid("confirmPassword", "Passwords do not match");

/** Sent as `password` and `confirmPassword`. */
export function NewPasswordFields({ label = "New Password" }: { label?: string }): ReactElement {
  return (
    <>
      <PasswordField
        name="password"
        label={label}
        autoComplete="new-password"
        hint="At least 8 characters."
        required
      />
      <PasswordField name="confirmPassword" label="Confirm Password" autoComplete="new-password" required />
    </>
  );
}
