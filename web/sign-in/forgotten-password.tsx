import type { ReactElement } from "react";
import { Form, SubmitButton } from "../forms/form";
import { ButtonLink } from "../ui/button";
import { Field } from "../ui/field";
import { AccountPage, FooterLink } from "./account-page";
import { useReturnQuery } from "./use-return-query";

export function ForgottenPassword({ canEmail }: { canEmail: boolean }): ReactElement {
  const signIn = `/${useReturnQuery()}`;
  if (!canEmail) {
    return (
      <AccountPage
        title="Reset your password"
        description="This shop cannot send email. Support can give you a reset link."
        footer={<FooterLink to={signIn}>Back to sign in</FooterLink>}
      >
        <ButtonLink to="/support" className="w-full">
          Contact support
        </ButtonLink>
        <ButtonLink to="/reset-code" variant="secondary" className="mt-3 w-full">
          No email? Get a code
        </ButtonLink>
      </AccountPage>
    );
  }
  return (
    <AccountPage
      title="Reset your password"
      description="We will email you a link that works once, for an hour."
      footer={<FooterLink to="/reset-code">No email? Get a code</FooterLink>}
    >
      <Form intent="forgot" fields={["email"]} replace>
        <Field name="email" label="Registered email" type="email" autoComplete="email" required />
        <SubmitButton className="mt-1">Send Reset Email</SubmitButton>
        <ButtonLink to={signIn} variant="secondary">
          Cancel
        </ButtonLink>
      </Form>
    </AccountPage>
  );
}
