import type { ReactElement } from "react";
import { parseCedis } from "#values/money";
import { Form, SubmitButton } from "../forms/form";
import { Dialog } from "../ui/dialog";
import { AmountField, Field } from "../ui/field";

export function ClaimDialog(): ReactElement {
  return (
    <Dialog title="Claim a payment" close="/home/topup">
      <Form intent="claim" movesMoney fields={["amount", "transactionId"]} replace>
        <p className="text-sm text-muted">Copy both from your mobile-money message.</p>
        <AmountField
          name="amount"
          label="Exact amount sent"
          hint="Without the fee."
          check={parseCedis}
          required
        />
        <Field name="transactionId" label="Transaction ID" autoComplete="off" required />
        <SubmitButton>Claim it</SubmitButton>
      </Form>
    </Dialog>
  );
}
