import type { ReactElement } from "react";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { Checkbox } from "../../ui/checkbox";

/** The owner's choice of whether a backup may be paid more than the buyer paid. */
export function LossRule({ isAllowed }: { isAllowed: boolean }): ReactElement {
  return (
    <Card className="mt-4">
      <Form
        intent="loss"
        values={{ deed: "loss" }}
        replace
        preventScrollReset
        className="flex flex-col gap-3 sm:flex-row sm:items-center sm:justify-between"
      >
        <Checkbox
          key={String(isAllowed)}
          name="isAllowed"
          label="Use a backup even at a loss"
          hint="Otherwise a backup is passed over when its price is more than the buyer paid."
          defaultChecked={isAllowed}
        />
        <SubmitButton variant="secondary">Save choice</SubmitButton>
      </Form>
    </Card>
  );
}
