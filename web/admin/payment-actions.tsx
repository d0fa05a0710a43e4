import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ListedPayment } from "#domain/payments/review-payments";
import { formatCedis, parseCedis, plainCedis } from "#values/money";
import { ButtonLink } from "../ui/button";
import { Confirm } from "../ui/confirm";
import { AmountField } from "../ui/field";
import { Form, SubmitButton } from "../ui/form";

type Props = { payment: ListedPayment; hasConcerns: boolean };

export function PaymentActions({ payment, hasConcerns }: Props): ReactElement {
  const opened = useSearchParams()[0].get("do");
  const close = `/admin/payments/${payment.reference}`;
  const { status, username, chargedAmount, chargedCurrency, creditedPesewas } = payment;
  const asksAmount = { close, fields: ["amount"], movesMoney: true };
  return (
    <div className="flex flex-col gap-3">
      {status === "mismatch" && (
        <ButtonLink to="?do=credit" preventScrollReset>
          Credit what arrived
        </ButtonLink>
      )}
      <Form intent="verify" replace preventScrollReset>
        <SubmitButton variant="soft">Verify again</SubmitButton>
      </Form>
      {status === "paid" && (
        <ButtonLink to="?do=reverse" variant="softDanger" preventScrollReset>
          Book a reversal
        </ButtonLink>
      )}
      {hasConcerns && (
        <ButtonLink to="?do=dismiss" variant="secondary" preventScrollReset>
          Dismiss
        </ButtonLink>
      )}

      {opened === "credit" && (
        <Confirm {...asksAmount} intent="credit" title="Credit what arrived" confirmLabel="Credit wallet">
          <p className="text-sm text-muted">
            {`This goes to the wallet of ${username}, with no fee and no order. For another currency, enter what Paystack pays you in cedis.`}
          </p>
          <Amount pesewas={chargedCurrency === "GHS" ? chargedAmount : null} />
        </Confirm>
      )}
      {opened === "reverse" && (
        <Confirm {...asksAmount} intent="reverse" title="Book a reversal" confirmLabel="Book reversal" danger>
          <p className="text-sm text-muted">
            {`Do this once Paystack has sent the money back; it sends none itself, and can be done only once. It is taken from the wallet of ${username}, which holds ${formatCedis(payment.balancePesewas)}, and the rest is a loss.`}
            {payment.orderReference && " If the order is undelivered, reject it first."}
          </p>
          <Amount pesewas={creditedPesewas} />
        </Confirm>
      )}
      {opened === "dismiss" && (
        <Confirm close={close} intent="dismiss" title="Dismiss the alert" confirmLabel="Dismiss">
          <p className="text-sm text-muted">The payment will no longer need attention. No money moves.</p>
        </Confirm>
      )}
    </div>
  );
}

function Amount({ pesewas }: { pesewas: number | null }): ReactElement {
  const defaultValue = pesewas === null ? "" : plainCedis(pesewas);
  return <AmountField name="amount" label="Amount" defaultValue={defaultValue} check={parseCedis} required />;
}
