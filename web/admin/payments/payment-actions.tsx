import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { PaymentDetails } from "#domain/selling/checkout";
import { parseCedis, plainCedis } from "#values/money";
import { Form, SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";
import { Confirm } from "../../ui/confirm";
import { AmountField } from "../../ui/field";
import { RefundButtons } from "../guest-refunds/refund-card";
import { ReversalDialog } from "./reversal-dialog";

export function PaymentActions({ file }: { file: PaymentDetails }): ReactElement {
  const opened = useSearchParams()[0].get("do");
  const { payment, incidents, creditableAmount, due, lacksAmount, mayEnterTotal, guestRefund, guestChoices } =
    file;
  const close = `/admin/payments/${payment.reference}`;
  const isDue = due !== null || lacksAmount;
  return (
    <div className="flex flex-col gap-3">
      {creditableAmount !== null && (
        <ButtonLink to="?do=credit" preventScrollReset>
          Credit what arrived
        </ButtonLink>
      )}
      {guestChoices && !guestRefund && (
        <RefundButtons paymentReference={payment.reference} actions={guestChoices.actions} />
      )}
      {isDue && (
        <ButtonLink to="?do=reverse" variant="softDanger" preventScrollReset>
          Book a reversal
        </ButtonLink>
      )}
      <Form intent="verify" replace preventScrollReset>
        <SubmitButton variant="soft">Verify again</SubmitButton>
      </Form>
      {mayEnterTotal && !isDue && (
        <ButtonLink to="?do=reverse" variant="quiet" size="small" preventScrollReset>
          Is a refund missing here?
        </ButtonLink>
      )}
      {incidents.length > 0 && (
        <ButtonLink to="?do=dismiss" variant="secondary" preventScrollReset>
          Dismiss
        </ButtonLink>
      )}

      {opened === "credit" && (
        <Confirm
          close={close}
          fields={["amount"]}
          movesMoney
          intent="credit"
          title="Credit what arrived"
          confirmLabel="Credit wallet"
        >
          <p className="text-sm text-muted">
            {`Paystack is asked once more first. This goes to the wallet of ${payment.username}, with no fee and no order. For another currency, enter what Paystack pays you in cedis.`}
          </p>
          <AmountField
            name="amount"
            label="Amount"
            defaultValue={
              payment.chargedCurrency === "GHS" && creditableAmount ? plainCedis(creditableAmount) : ""
            }
            check={parseCedis}
            required
          />
        </Confirm>
      )}
      {opened === "reverse" && (isDue || mayEnterTotal) && (
        <ReversalDialog payment={payment} due={due} close={close} />
      )}
      {opened === "dismiss" && (
        <Confirm close={close} intent="dismiss" title="Dismiss the alert" confirmLabel="Dismiss">
          <p className="text-sm text-muted">The payment will no longer need attention. No money moves.</p>
        </Confirm>
      )}
    </div>
  );
}
