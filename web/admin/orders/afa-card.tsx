import type { ReactElement } from "react";
import type { AfaDetails, Registration } from "#domain/selling/orders";
import { formatDay } from "#values/dates";
import { identityKeptDays } from "#values/identity";
import { Form, SubmitButton } from "../../forms/form";
import { RegistrationFacts } from "../../orders/registration-facts";
import { Card } from "../../ui/card";
import { Fact, Facts } from "../../ui/facts";

type Props = { registration: Registration; revealed: AfaDetails | undefined };

/** Revealing the details is a POST, so that a live update or a prefetch is never audited as a view. */
export function AfaCard({ registration, revealed }: Props): ReactElement {
  return (
    <Card title="AFA details">
      <Facts>
        <RegistrationFacts of={registration} card={revealed?.card} />
        {revealed && <Fact label="Date of Birth">{formatDay(revealed.dob)}</Fact>}
      </Facts>
      <p className="my-2 text-sm text-muted">
        {`Each look at the card number and date of birth is recorded in the audit log. Both are erased ${identityKeptDays} days after the order ends.`}
      </p>
      {registration.maskedCard && !revealed && (
        <Form intent="reveal" replace preventScrollReset>
          <SubmitButton variant="soft">Show full details</SubmitButton>
        </Form>
      )}
    </Card>
  );
}
