import type { ReactElement } from "react";
import { formatDateTime } from "#values/dates";
import { formatCedis } from "#values/money";
import { Hidden, PhoneField, Submit } from "../layout/form";
import { Message } from "../layout/parts";
import { refundTime, unbroken } from "./headline";
import { ownRefund } from "./stage";
import { formOf, type Tracked } from "./tracked";

/** The choice after a rejection: a corrected number, or the price back. */
export function Remedies(tracked: Tracked): ReactElement | null {
  const { purchase, path } = tracked;
  const refund = ownRefund(purchase);
  if (!refund) return null;
  const correction = formOf(tracked, "correct");
  const { warning, warnedOf } = correction.values;
  return (
    <>
      {refund.canCorrect && (
        <form className="card" method="post" action={path}>
          <h2>Send it to a corrected number</h2>
          <PhoneField
            form={correction}
            name="receiver"
            label={`${purchase.network} number`}
            hint="There is nothing more to pay. A delivered bundle cannot be taken back."
          />
          {warning && <Message tone="warning">{warning}</Message>}
          <Hidden values={{ intent: "correct", refund: refund.reference, warnedOf }} />
          <Submit form={correction} fields={["receiver"]}>
            {`Send ${purchase.offer}${warning ? " anyway" : ""}`}
          </Submit>
        </form>
      )}
      <form className="card" method="post" action={path}>
        <h2>{refund.canCorrect ? "Or take a refund" : "Take a refund"}</h2>
        <p>{`It goes to the number that paid, and takes ${refundTime}. The ${formatCedis(purchase.feePesewas)} fee is not returned.`}</p>
        <Hidden values={{ intent: "refund" }} />
        <Submit form={formOf(tracked, "refund")} isPrimary={!refund.canCorrect}>
          {`Refund ${formatCedis(refund.amountPesewas)} to ${unbroken(purchase.payerPhone)}`}
        </Submit>
        {refund.offerEndsAt && (
          <small>{`If you do nothing, the refund starts on ${formatDateTime(refund.offerEndsAt)}.`}</small>
        )}
      </form>
    </>
  );
}
