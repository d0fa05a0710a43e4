import type { ReactElement } from "react";
import type { MomoDay } from "#domain/office/day-close";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import { Card } from "../../ui/card";
import { type FigureRow, FigureTable } from "../../ui/figure-table";
import { amountRow, tallyRows } from "./rows";

export function MomoCard(day: MomoDay): ReactElement {
  const { account, phone, statement, credited } = day;
  const title = account ? `${account} mobile money` : "Mobile money, account not known";
  const booked = [
    amountRow("Top-ups credited", credited.valuePesewas, plural(credited.count, "top-up")),
    ...(account ? tallyRows("Of those, with no text", day.creditedWithoutText, "top-up") : []),
    ...tallyRows("Of those, paid on another day", day.creditedForOtherDays, "top-up"),
    ...tallyRows("Received, and credited on another day", day.creditedOnOtherDays, "payment"),
    ...tallyRows("Received, and not credited", day.notCredited, "payment"),
    ...tallyRows("Reversals booked", day.reversed, "reversal", -1),
  ];
  return (
    <Card title={title}>
      <div className="-mt-3 grid gap-4">
        <p className="text-sm text-muted">
          {[phone && formatPhone(phone), !statement && whyNoStatement(day)].filter(Boolean).join(". ")}
        </p>
        {statement && (
          <FigureTable
            label={`${title}, by its texts`}
            headers={["By its texts", "Amount"]}
            rows={statementRows(statement)}
          />
        )}
        <FigureTable label={`${title}, in the books`} headers={["In the books", "Amount"]} rows={booked} />
      </div>
    </Card>
  );
}

function statementRows(statement: NonNullable<MomoDay["statement"]>): FigureRow[] {
  const { received, unexplainedPesewas } = statement;
  return [
    amountRow("Opening balance", statement.openingPesewas),
    amountRow("Received", received.valuePesewas, plural(received.count, "payment")),
    ...tallyRows("Other money in", statement.otherIn, "text"),
    ...tallyRows("Money out, with fees", statement.out, "text", -1),
    ...(unexplainedPesewas ? [amountRow("No text explains", unexplainedPesewas)] : []),
    amountRow("Closing balance", statement.closingPesewas),
  ];
}

function whyNoStatement({ account }: MomoDay): string {
  if (account === null) return "No text or payer says which account these were paid to.";
  if (account === "AirtelTigo")
    return "The shop does not read AirtelTigo's texts, so it has no balance to show.";
  return "Its balance shows from the day on which you enter it under MoMo texts.";
}
