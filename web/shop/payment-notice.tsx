import { type ReactElement, useState } from "react";
import { cardFeePercent } from "#values/card-fee";
import { plainCedis } from "#values/money";
import { ButtonLink } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { Fact, Facts } from "../ui/facts";
import { Field } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";
import { Message } from "../ui/message";
import { Money } from "../ui/money";
import { useShopper } from "./use-shopper";

export type Payment = {
  amountPesewas: number;
  code: string;
  momoPhoneNumber: string;
  momoAccountName: string;
};

export function PaymentNotice({ payment }: { payment: Payment }): ReactElement {
  const { amountPesewas, momoPhoneNumber, momoAccountName } = payment;
  // If "I have paid" arrives but its answer is lost, a live update brings the next code.
  // The retry must still name the one that was paid with.
  const [code] = useState(payment.code);
  const { mayPayByCard } = useShopper();
  return (
    <Dialog title="PAYMENT NOTICE" close="/home/topup">
      <Form movesMoney fields={["transactionId"]} replace>
        <input type="hidden" name="amount" value={plainCedis(amountPesewas)} />
        <input type="hidden" name="code" value={code} />
        {momoPhoneNumber ? (
          <p className="text-sm text-muted">
            Send this amount by mobile money, with your code as the reference. Your wallet is credited once
            the payment is confirmed.
          </p>
        ) : (
          <Message tone="warning">
            The shop has not given its mobile-money number yet. Ask the shop where to pay before you go on.
          </Message>
        )}
        <Facts boxed>
          <Fact label="Amount">
            <Money pesewas={amountPesewas} />
          </Fact>
          {momoPhoneNumber && (
            <Fact label="Send to">
              {momoPhoneNumber}
              <CopyButton text={momoPhoneNumber} what="the number" />
            </Fact>
          )}
          {momoAccountName && <Fact label="Account name">{momoAccountName}</Fact>}
          <Fact label="Reference code">
            <span className="font-mono text-lg text-accent select-all">{code}</span>
            <CopyButton text={code} what="the code" />
          </Fact>
        </Facts>
        <Field
          name="transactionId"
          label="Transaction ID (optional)"
          hint="From your mobile-money message."
          autoComplete="off"
        />
        <SubmitButton>I have paid</SubmitButton>
        {mayPayByCard && (
          <ButtonLink
            to={`?amount=${plainCedis(amountPesewas)}&instant`}
            variant="quiet"
            size="small"
            className="-mt-2"
            replace
            preventScrollReset
          >{`Or top up instantly, for a ${cardFeePercent}% fee`}</ButtonLink>
        )}
      </Form>
    </Dialog>
  );
}
