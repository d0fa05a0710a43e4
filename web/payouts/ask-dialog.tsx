import { type ReactElement, useContext } from "react";
import type { PayoutDraft } from "#domain/money/payouts";
import { formatCedis, maxAmountPesewas, parseCedis, plainCedis } from "#values/money";
import { dataNetworks } from "#values/networks";
import { formatPhone, networkOfPrefix, parsePhone, prefixWarning } from "#values/phone";
import { Form, SubmitButton } from "../forms/form";
import { FormContext } from "../forms/form-context";
import { ButtonLink } from "../ui/button";
import { CloseButton, Dialog } from "../ui/dialog";
import { Fact, Facts, MoneyFact } from "../ui/facts";
import { AmountField, PhoneField, Select } from "../ui/field";
import { useListAddress } from "../ui/list-address";
import { Message } from "../ui/message";
import { PasswordField } from "../ui/password-field";
import type { Tone } from "../ui/tone";
import type { PayoutStep } from "./own-payouts.server";

export function AskDialog({ step }: { step: PayoutStep }): ReactElement {
  if (step.name === "confirm") return <ConfirmPayout draft={step.draft} />;
  if (step.name === "done") {
    return (
      <Notice
        title="Already asked for"
        tone="success"
        text="This request went through. It is under Payouts."
      />
    );
  }
  const { obstacle } = step.terms;
  return obstacle ? (
    <Notice title="No payout for now" tone="warning" text={obstacle} />
  ) : (
    <PayoutForm {...step} />
  );
}

/** It moves no money. It only opens the confirmation, through the address. */
function PayoutForm({ terms, typed, failure }: PayoutStep & { name: "form" }): ReactElement {
  const { availablePesewas, minPayoutPesewas } = terms;
  return (
    <Dialog title="Pay out to mobile money" close={useListAddress()}>
      <Form
        method="get"
        values={{ payout: "confirm" }}
        fields={["amount", "phone", "network"]}
        failure={failure}
        replace
        preventScrollReset
      >
        <AmountField
          name="amount"
          label="Amount"
          defaultValue={typed.amount ?? plainCedis(Math.min(availablePesewas, maxAmountPesewas))}
          hint={`You have ${formatCedis(availablePesewas)}. The smallest payout is ${formatCedis(minPayoutPesewas)}, and the shop charges no fee.`}
          check={parseCedis}
        />
        <PhoneField name="phone" label="Mobile-money number" defaultValue={typed.phone} check={parsePhone} />
        <NetworkChoice chosen={typed.network ?? ""} />
        <SubmitButton>Continue</SubmitButton>
      </Form>
    </Dialog>
  );
}

function NetworkChoice({ chosen }: { chosen: string }): ReactElement {
  const phone = parsePhone(useContext(FormContext).current?.phone ?? "");
  const usual = phone.ok && networkOfPrefix(phone.value);
  return (
    <Select
      name="network"
      label="Network"
      hint="Choose one only if the number has moved to another network."
      defaultValue={chosen}
      options={dataNetworks}
    >
      <option value="">{usual ? `From the number: ${usual}` : "From the number"}</option>
    </Select>
  );
}

function ConfirmPayout({ draft }: { draft: PayoutDraft }): ReactElement {
  const { amountPesewas, phone, network } = draft;
  const values = { amount: plainCedis(amountPesewas), phone, network };
  const warning = prefixWarning(phone, network);
  // A network that only followed from the number must follow a corrected number too.
  const back = useListAddress({ payout: "new", ...values, network: warning ? network : "" });
  return (
    <Dialog title="Ask for this payout?" close={useListAddress()}>
      <Form intent="payout" values={values} fields={["password"]} movesMoney replace preventScrollReset>
        <Facts boxed>
          <MoneyFact label="Amount" pesewas={amountPesewas} />
          <Fact label="To">{formatPhone(phone)}</Fact>
          <Fact label="Network">{network}</Fact>
        </Facts>
        {warning && <Message tone="warning">{warning}</Message>}
        <p className="text-sm text-muted">
          Check the number: money that is sent cannot be called back. You can cancel until the shop approves
          it.
        </p>
        <PasswordField name="password" label="Your password" autoComplete="current-password" />
        <div className="mt-1 flex gap-3">
          <ButtonLink to={back} variant="secondary" replace preventScrollReset>
            Change
          </ButtonLink>
          <SubmitButton className="flex-1">
            <span className="min-w-0 py-1.5 leading-tight">
              {`Ask for ${formatCedis(amountPesewas)}`}
              <span className="block text-xs font-normal whitespace-normal">{`to ${formatPhone(phone)}`}</span>
            </span>
          </SubmitButton>
        </div>
      </Form>
    </Dialog>
  );
}

function Notice({ title, tone, text }: { title: string; tone: Tone; text: string }): ReactElement {
  const close = useListAddress();
  return (
    <Dialog title={title} close={close}>
      <Message tone={tone}>{text}</Message>
      <CloseButton close={close} className="mt-4 w-full">
        Done
      </CloseButton>
    </Dialog>
  );
}
