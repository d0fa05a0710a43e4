import type { ReactElement } from "react";
import type { AfaDetails, Quote } from "#domain/selling/orders";
import { formatDay } from "#values/dates";
import { Form } from "../forms/form";
import { Button } from "../ui/button";
import { Fact } from "../ui/facts";
import { QuoteSummary } from "./confirm-step";
import { PayRow, useMethod } from "./pay-buttons";

type Props = { quote: Quote; details: AfaDetails; wantsCard: boolean };

export function AfaReview({ quote, details, wantsCard }: Props): ReactElement {
  const method = useMethod(quote, wantsCard);
  const carried = { ...details, dob: formatDay(details.dob), offer: quote.offer };
  return (
    <Form
      values={carried}
      fields={["payerPhone"]}
      movesMoney
      replace
      className="flex flex-col gap-3 [&_dl>div]:min-h-9 [&_dl>div]:py-1"
    >
      <QuoteSummary
        quote={quote}
        method={method}
        caution="By paying you confirm that this person agrees to these details going to our supplier and MTN. Approval can take several days."
      >
        <Fact label="Full Name">{details.name}</Fact>
        <Fact label="Ghana Card">{details.card}</Fact>
        <Fact label="Date of Birth">{carried.dob}</Fact>
        <Fact label="Location">{details.location}</Fact>
      </QuoteSummary>
      <PayRow quote={quote} method={method}>
        <Button type="submit" name="step" value="edit" variant="secondary">
          Change
        </Button>
      </PayRow>
    </Form>
  );
}
