import type { ReactElement } from "react";
import type { StoredImport } from "#domain/office/user-import";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { Facts, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import { Progress } from "../../ui/progress";
import { RowMessages } from "./row-messages";

type Props = { current: StoredImport };

const maxLinesShown = 50;

export function ImportProgress({ current: { id, importedCount, dryRun } }: Props): ReactElement {
  return (
    <Card title="Importing">
      <Message tone="info">
        {`Imported ${importedCount.toLocaleString("en")} of ${plural(dryRun.userCount, "user")} so far. It carries on if you leave this page.`}
        <Progress label="Import" value={importedCount} max={dryRun.userCount} />
      </Message>
      <Form intent="discard" values={{ id }} className="mt-4 flex flex-col gap-3" replace>
        <p className="text-sm text-muted">
          If you stop, those imported so far stay. Choose the same file again to carry on: nobody is credited
          twice.
        </p>
        <SubmitButton variant="secondary" className="sm:self-start">
          Stop
        </SubmitButton>
      </Form>
    </Card>
  );
}

export function ImportDone({ current }: Props): ReactElement {
  const { importedCount, creditedPesewas, owedPesewas, missedLines, dryRun } = current;
  const missed = missedLines.split(" ").filter(Boolean);
  return (
    <Card className="flex flex-col gap-4">
      <Message
        tone="success"
        className="wrap-anywhere"
      >{`Imported ${plural(importedCount, "user")} from ${dryRun.fileName}.`}</Message>
      {missed.length > 0 && (
        <Message tone="warning">
          {`Not imported, because another account took the number, email or username after the check: ${plural(missed.length, "row")} (${missed.slice(0, maxLinesShown).join(", ")}). Choose the file again to see each cause.`}
        </Message>
      )}
      <Facts boxed>
        <MoneyFact label="Balances" pesewas={creditedPesewas} />
        {owedPesewas > 0 && <MoneyFact label="Debts" pesewas={owedPesewas} />}
      </Facts>
      {dryRun.notes.count > 0 && (
        <details className="text-sm">
          <summary className="cursor-pointer py-3 font-medium">{`${plural(dryRun.notes.count, "row")} to settle by hand`}</summary>
          <RowMessages {...dryRun.notes} />
        </details>
      )}
      <ButtonLink to="/admin/users" variant="secondary" className="sm:self-start">
        See users
      </ButtonLink>
    </Card>
  );
}
