import { type ReactElement, useState } from "react";
import { maxUploadBytes, maxUploadUsers, uploadTooLarge } from "#values/user-import";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Field } from "../../ui/field";

const COLUMNS = [
  ["Phone", "The only one that is needed."],
  ["Name, Username, Email", "With no email, they reset a password by code."],
  ["Level, Status", "You say what any other word means, such as “dealer”."],
  ["Balance, Debt", "In cedis. A negative balance is a debt."],
  ["Password", "A bcrypt hash ($2y$…) lets them keep their password."],
];

export function ChooseFile({ isFirst }: { isFirst: boolean }): ReactElement {
  const [isTooLarge, setIsTooLarge] = useState(false);
  return (
    <Card title={isFirst ? "Choose a file" : "Choose another file"}>
      <Form intent="check" encType="multipart/form-data" fields={["file"]} resetOnSuccess replace>
        <Field
          name="file"
          type="file"
          label="File of users"
          hint={`CSV or .xlsx, with up to ${maxUploadUsers.toLocaleString("en")} users. You see what it would do before anything changes.`}
          className="[&_input]:py-3 [&_input]:file:mr-3 [&_input]:file:font-semibold [&_input]:file:text-accent"
          onChange={({ target }) => setIsTooLarge((target.files?.[0]?.size ?? 0) > maxUploadBytes)}
          {...(isTooLarge && { error: uploadTooLarge.message })}
        />
        <SubmitButton
          variant={isFirst ? "primary" : "secondary"}
          disabled={isTooLarge}
          className="sm:self-start"
        >
          Check file
        </SubmitButton>
      </Form>
      <details open={isFirst} className="mt-3 text-sm">
        <summary className="cursor-pointer py-3 font-medium">Columns that are read</summary>
        <dl className="grid gap-3 sm:grid-cols-2">
          {COLUMNS.map(([name, note]) => (
            <div key={name}>
              <dt className="font-medium">{name}</dt>
              <dd className="text-muted">{note}</dd>
            </div>
          ))}
        </dl>
      </details>
    </Card>
  );
}
