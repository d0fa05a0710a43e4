import type { ReactElement } from "react";
import { CodeField } from "../../sign-in/code-field";
import { PasswordField } from "../../ui/password-field";

/** The admin who must prove who they are. */
export type Prover = { username: string; needsCode: boolean };

export const PROOF_FIELDS = ["currentPassword", "code"];

export function ProofFields({ username, needsCode }: Prover): ReactElement {
  return (
    <>
      {/* Without it a password manager takes the key's field for the username, and fills it or stores the key. */}
      <input hidden readOnly autoComplete="username" value={username} />
      <PasswordField name="currentPassword" label="Your password" autoComplete="current-password" required />
      {needsCode && <CodeField hint="From your authenticator app, or a recovery code." />}
    </>
  );
}
