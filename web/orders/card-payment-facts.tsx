import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ShownPayment } from "#domain/selling/checkout/payment";
import { Fact } from "../ui/facts";
import { Money } from "../ui/money";

/** What was paid for an order by card or mobile money. `area` is where its reader opens the payment. */
export function CardPaymentFacts(props: { payment: ShownPayment; area: "home" | "admin" }): ReactElement {
  const { reference, pricePesewas, feePesewas, totalPesewas, reversedPesewas } = props.payment;
  return (
    <>
      <Fact label="Price">
        <Money pesewas={pricePesewas} />
      </Fact>
      <Fact label="Payment fee">
        <Money pesewas={feePesewas} />
      </Fact>
      <Fact label="Total paid">
        <Money pesewas={totalPesewas} />
      </Fact>
      {reversedPesewas > 0 && (
        <Fact label="Sent back by Paystack">
          <Money pesewas={reversedPesewas} />
        </Fact>
      )}
      <Fact label="Payment">
        <Link to={`/${props.area}/payments/${reference}`} className="link -my-2 py-2.5">
          {reference}
        </Link>
      </Fact>
    </>
  );
}
