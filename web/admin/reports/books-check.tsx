import { type ReactElement, useEffect } from "react";
import type { PeriodBooks } from "#domain/office/reports";
import { formatDateTime } from "#values/dates";
import { Form, SubmitButton } from "../../forms/form";
import { useRefresh } from "../../live/use-refresh";
import { Card } from "../../ui/card";
import { Message } from "../../ui/message";

const REFRESH_MS = 1500;

export function BooksCheck({ lastCheck, checking }: PeriodBooks): ReactElement {
  const refresh = useRefresh();
  // Each reload brings a new `checking`, until the check ends.
  useEffect(() => {
    if (checking) refresh(REFRESH_MS);
  }, [checking, refresh]);

  return (
    <Card title="Books check">
      <Form preventScrollReset intent="check">
        <p className="-mt-2 text-sm text-muted">
          Every night, all balances, orders, top-ups and reports are recounted against the ledger.
        </p>
        {checking ? (
          <Message tone="info">{`Checking: ${checking.rule} of ${checking.rules} rules done. You can leave this page.`}</Message>
        ) : (
          <>
            <LastCheck lastCheck={lastCheck} />
            <SubmitButton variant="soft">Check the books now</SubmitButton>
          </>
        )}
      </Form>
    </Card>
  );
}

function LastCheck({ lastCheck }: Pick<PeriodBooks, "lastCheck">): ReactElement {
  if (!lastCheck) return <Message tone="neutral">The books have not been checked yet.</Message>;
  const when = formatDateTime(lastCheck.at);
  if (lastCheck.problems.length === 0)
    return <Message tone="success">{`The books balanced on ${when}.`}</Message>;
  return (
    <Message tone="danger">
      {`The check on ${when} found differences:`}
      <ul className="mt-2 list-disc space-y-1 pl-4 font-normal wrap-anywhere">
        {lastCheck.problems.map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </ul>
    </Message>
  );
}
