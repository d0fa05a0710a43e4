import type { ReactElement } from "react";
import type { Reconciliation } from "#domain/office/recovery";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { KeptCheckbox } from "../../ui/checkbox";

/** What a restore loses that the shop cannot find out by itself. */
const REMINDERS = [
  "Earnings that were moved to a wallet since are back in earnings. If the agent spent them on bundles that were delivered, debit her wallet for those.",
  "Guests who paid since are gone from the books, with their links and their agents' commissions. Find them in Paystack's Transactions, and refund there any who got no bundle.",
  "Stores that were suspended since are open again, and a password reset since no longer delays a payout. Repeat any suspension or ban first.",
];

export function FinishCard({ state }: { state: Reconciliation }): ReactElement {
  const { isConnected, problem, hasHistory } = state;
  return (
    <Card title="3. Finish">
      <Form intent="finish" values={{ withoutPaystack: isConnected ? undefined : "on" }}>
        <details open={hasHistory}>
          <summary className="link w-fit py-3 text-sm">What else the restore has undone</summary>
          <ul className="flex flex-col gap-3 text-sm text-muted">
            {REMINDERS.map((reminder) => (
              <li key={reminder}>{reminder}</li>
            ))}
          </ul>
        </details>
        <KeptCheckbox
          name="confirmed"
          label={`I have recorded all that was paid ${isConnected ? "by hand" : "out or refunded"} since the backup`}
          hint="Refunds that are due then go out by themselves, and anything that I missed can be paid twice."
        />
        {isConnected && problem && (
          <KeptCheckbox
            name="withoutPaystack"
            label="Finish even if Paystack does not answer"
            hint="I have compared its dashboard with this page, and will not pay by hand what it has sent."
          />
        )}
        <div>
          <SubmitButton>Finish and lift the stop</SubmitButton>
        </div>
      </Form>
    </Card>
  );
}
