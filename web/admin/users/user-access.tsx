import { Link } from "@remix-run/react";
import { type ReactElement, useState } from "react";
import type { User } from "#domain/people/accounts";
import { formatTime } from "#values/dates";
import { realEmail } from "#values/email";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { CopyButton } from "../../ui/copy-button";
import { Field } from "../../ui/field";

export type ResetLink = { url: string; expiresAt: number };

type Props = { user: Pick<User, "email" | "phone">; made: ResetLink | undefined };

/** Helps a locked-out user back in. `made` is the reset link that the latest action made. */
export function UserAccess({ user: { email, phone }, made }: Props): ReactElement {
  // A live update clears the action's answer, and the link cannot be read a second time.
  const [link, setLink] = useState(made);
  if (made && made !== link) setLink(made);
  return (
    <Card title="Email and password">
      <Form intent="email" fields={["email"]} replace>
        <Field
          name="email"
          label="Email"
          type="email"
          defaultValue={realEmail(email)}
          autoComplete="off"
          required
        />
        <SubmitButton variant="secondary">Save Email</SubmitButton>
      </Form>
      <hr className="my-5 border-line" />
      <Form intent="resetLink" replace preventScrollReset>
        <p className="text-sm text-muted">
          Whoever holds a reset link can take over this account and its wallet. Send it only to the account's
          own number, and first look in{" "}
          <Link to={`/admin/audit?q=${phone}`} className="link underline">
            its history
          </Link>
          , since a thief can change that number.
        </p>
        {link && (
          <Field
            name="link"
            label="Reset link"
            value={link.url}
            hint={`Works once, until ${formatTime(link.expiresAt)}. Earlier links no longer work.`}
            onFocus={({ target }) => target.select()}
            action={
              <span className="mr-3 flex">
                <CopyButton text={link.url} what="the link" />
              </span>
            }
            readOnly
          />
        )}
        <SubmitButton variant="secondary">Make a reset link</SubmitButton>
      </Form>
    </Card>
  );
}
