import type { ReactElement } from "react";
import { formatCedis, parseSignedCedis, plainCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { capitalised } from "#values/text";
import type { Failure } from "../../forms/failure";
import { Form, SubmitButton } from "../../forms/form";
import { Card } from "../../ui/card";
import { KeptCheckbox } from "../../ui/checkbox";
import { Confirm } from "../../ui/confirm";
import { CloseButton, Dialog } from "../../ui/dialog";
import { Fact, Facts } from "../../ui/facts";
import { AmountField, Field, Select } from "../../ui/field";
import { useListAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import { KeepList } from "../lists/list-parts";
import type { AdjustmentDraft } from "./adjustment.server";
import { UserField } from "./user-field";

/** This form moves no money. It only opens `AdjustmentDialog`, through the URL. */
export function AdjustmentForm({ failure }: { failure: Failure | null }): ReactElement {
  return (
    <Card title="CREDIT/DEBIT USER">
      <Form
        method="get"
        fields={["user", "amount"]}
        failure={failure}
        preventScrollReset
        className="grid items-start gap-4 md:grid-cols-[2fr_1fr_1.25fr_auto]"
      >
        <KeepList />
        <UserField />
        <Select name="direction" label="Credit or debit">
          <option value="credit">Credit</option>
          <option value="debit">Debit</option>
        </Select>
        <AmountField name="amount" label="Amount" check={parseSignedCedis} />
        <SubmitButton
          className="md:mt-6.5"
          ready={({ user, amount }) => Boolean(user?.trim() && amount?.trim())}
        >
          Execute
        </SubmitButton>
      </Form>
    </Card>
  );
}

type AmountProps = { name: string; direction: "credit" | "debit"; failure: Failure | null };

/** The same first step on a user's own page. */
export function AmountDialog({ name, direction, failure }: AmountProps): ReactElement {
  return (
    <Dialog title={`${capitalised(direction)} wallet`} close={useListAddress()}>
      <Form
        method="get"
        values={{ direction }}
        fields={["amount"]}
        failure={failure}
        replace
        preventScrollReset
      >
        <KeepList />
        <AmountField
          name="amount"
          label="Amount"
          hint={`To ${direction === "credit" ? "add to" : "take from"} the wallet of ${name}.`}
          check={parseSignedCedis}
        />
        <SubmitButton ready={({ amount }) => Boolean(amount?.trim())}>Continue</SubmitButton>
      </Form>
    </Dialog>
  );
}

export function AdjustmentDialog({ draft }: { draft: AdjustmentDraft }): ReactElement {
  const { id, name, phone, balancePesewas, debtPesewas, changePesewas } = draft;
  const verb = changePesewas < 0 ? "Debit" : "Credit";
  const repaidPesewas = Math.min(Math.max(changePesewas, 0), debtPesewas);
  const afterPesewas = balancePesewas + changePesewas - repaidPesewas;
  return (
    <Confirm
      title={`${verb} this wallet?`}
      confirmLabel={`${verb} ${formatCedis(Math.abs(changePesewas))}`}
      danger={changePesewas < 0}
      intent="adjust"
      values={{ userId: id, amount: plainCedis(changePesewas) }}
      fields={["reason"]}
      movesMoney
    >
      <Facts boxed>
        <Fact label="User">{name}</Fact>
        <Fact label="Phone">{formatPhone(phone)}</Fact>
        <Fact label="Balance now">{formatCedis(balancePesewas)}</Fact>
        {debtPesewas > 0 && <Fact label="Owes now">{formatCedis(debtPesewas)}</Fact>}
        {repaidPesewas > 0 && <Fact label="Repays the debt">{formatCedis(repaidPesewas)}</Fact>}
        <Fact label="Balance after">
          {afterPesewas < 0 ? (
            <span className="text-danger">{`${formatCedis(-afterPesewas)} short`}</span>
          ) : (
            formatCedis(afterPesewas)
          )}
        </Fact>
      </Facts>
      {afterPesewas < 0 && (
        <KeptCheckbox
          name="allowDebt"
          label={`Record ${formatCedis(-afterPesewas)} as a debt`}
          hint={`${name} sees it, and their next top-ups and refunds repay it.`}
        />
      )}
      <Field
        name="reason"
        label="Reason"
        hint={`Optional. ${name} sees it on their statement. The audit log keeps it with your name.`}
        autoComplete="off"
      />
    </Confirm>
  );
}

/** Replaces the credit or debit dialog once its idempotency key has been used. */
export function AdjustmentDone({ draft }: { draft: AdjustmentDraft }): ReactElement {
  const { name, balancePesewas, debtPesewas, changePesewas } = draft;
  const close = useListAddress();
  const what = `${changePesewas < 0 ? "debit" : "credit"} of ${formatCedis(Math.abs(changePesewas))}`;
  return (
    <Dialog title="Already done" close={close}>
      <Message tone="success">
        {`This ${what} went through. The balance of ${name} is now ${formatCedis(balancePesewas)}.`}
        {debtPesewas > 0 && ` They owe ${formatCedis(debtPesewas)}.`}
      </Message>
      <CloseButton close={close} className="mt-4 w-full">
        Done
      </CloseButton>
    </Dialog>
  );
}
