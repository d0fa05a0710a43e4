import type { ReactElement } from "react";
import type { ShownPayment } from "#domain/selling/checkout";
import { LinkFact, MoneyFact } from "../ui/facts";

/** What was paid for an order by card or mobile money. `area` is where its reader opens the payment. */
export function CardPaymentFacts(props: { payment: ShownPayment; area: "home" | "admin" }): ReactElement {
  const { reference, pricePesewas, feePesewas, totalPesewas, reversedPesewas } = props.payment;
  return (
    <>
      <MoneyFact label="Price" pesewas={pricePesewas} />
      <MoneyFact label="Payment fee" pesewas={feePesewas} />
      <MoneyFact label="Total paid" pesewas={totalPesewas} />
      {reversedPesewas > 0 && <MoneyFact label="Sent back by Paystack" pesewas={reversedPesewas} />}
      <LinkFact label="Payment" to={`/${props.area}/payments/${reference}`} text={reference} />
    </>
  );
}
