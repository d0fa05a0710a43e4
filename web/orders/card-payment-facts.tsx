import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ShownPayment } from "#domain/selling/checkout";
import { Fact, MoneyFact } from "../ui/facts";

/** What was paid for an order by card or mobile money. `area` is where its reader opens the payment. */
export function CardPaymentFacts(props: { payment: ShownPayment; area: "home" | "admin" }): ReactElement {
  const { reference, pricePesewas, feePesewas, totalPesewas, reversedPesewas } = props.payment;
  return (
    <>
      <MoneyFact label="Price" pesewas={pricePesewas} />
      <MoneyFact label="Payment fee" pesewas={feePesewas} />
      <MoneyFact label="Total paid" pesewas={totalPesewas} />
      {reversedPesewas > 0 && <MoneyFact label="Sent back by Paystack" pesewas={reversedPesewas} />}
      <Fact label="Payment">
        <Link to={`/${props.area}/payments/${reference}`} className="link -my-2 py-2.5">
          {reference}
        </Link>
      </Fact>
    </>
  );
}
