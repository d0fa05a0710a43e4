import { type MouseEvent, type ReactElement, type ReactNode, useState } from "react";
import type { Quote } from "#domain/orders/quote";
import { formatCedis, plainCedis } from "#values/money";
import { formatPhone } from "#values/phone";
import { ButtonLink } from "../ui/button";
import { Fact, Facts } from "../ui/facts";
import { Form, SubmitButton } from "../ui/form";
import { Message } from "../ui/message";
import { Money } from "../ui/money";
import { buyPath } from "./network-look";
import { PayRow } from "./pay-row";

export function ConfirmStep({ quote }: { quote: Quote }): ReactElement {
  return (
    <Form movesMoney replace className="flex flex-col gap-3">
      <input type="hidden" name="offer" value={quote.offer} />
      <input type="hidden" name="receiver" value={quote.receiver} />
      <QuoteSummary quote={quote} caution="Check the number: a delivered bundle cannot be taken back." />
      <PayRow
        pricePesewas={quote.pricePesewas}
        back={
          <ButtonLink to={buyPath(quote.network, quote)} variant="secondary" replace preventScrollReset>
            Change
          </ButtonLink>
        }
      >
        <PayButton quote={quote} />
      </PayRow>
    </Form>
  );
}

type SummaryProps = { quote: Quote; caution: string; children?: ReactNode };

/** What is about to be bought, with any further facts as children. It sends the price shown as `total`. */
export function QuoteSummary({ quote, caution, children }: SummaryProps): ReactElement {
  const { network, offer, receiver, pricePesewas, balanceAfterPesewas } = quote;
  const [firstPricePesewas] = useState(pricePesewas);
  const isShort = balanceAfterPesewas < 0;
  return (
    <>
      <input type="hidden" name="total" value={plainCedis(pricePesewas)} />
      <Facts boxed>
        <Fact label="Receiver">
          <span className="text-xl">{formatPhone(receiver)}</span>
        </Fact>
        <Fact label="Bundle">{offer === network ? offer : `${network} ${offer}`}</Fact>
        {children}
        <Fact label="Total">
          {firstPricePesewas !== pricePesewas && (
            <span className="mr-2 text-sm font-normal text-warning">{`was ${formatCedis(firstPricePesewas)}`}</span>
          )}
          <Money pesewas={pricePesewas} />
        </Fact>
        <Fact label={isShort ? "Short by" : "Balance after"}>
          <Money pesewas={Math.abs(balanceAfterPesewas)} />
        </Fact>
      </Facts>
      {quote.note && <Message tone="info">{quote.note}</Message>}
      {quote.warnings.map((warning) => (
        <Message key={warning} tone="warning">
          {warning}
        </Message>
      ))}
      {isShort ? (
        <Shortfall isEmpty={balanceAfterPesewas === -pricePesewas} />
      ) : (
        <p className="text-sm text-muted">{caution}</p>
      )}
    </>
  );
}

/** Pays from the wallet, or leads to a top-up when the wallet is short. */
export function PayButton({
  quote,
  ...field
}: {
  quote: Quote;
  name?: string;
  value?: string;
}): ReactElement {
  return quote.balanceAfterPesewas < 0 ? (
    <ButtonLink to="/home/topup" className="flex-1 px-2">
      Top up wallet
    </ButtonLink>
  ) : (
    <SubmitButton {...field} className="flex-1 px-2" onClick={ignoreDoubleTap}>
      {`Pay ${formatCedis(quote.pricePesewas)}`}
    </SubmitButton>
  );
}

/** Pay appears where the last step's button was, so the second half of a double tap can land on it. */
function ignoreDoubleTap(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function Shortfall({ isEmpty }: { isEmpty: boolean }): ReactElement {
  return isEmpty ? (
    <Message tone="info">You need to topup your wallet before you can proceed with the purchase.</Message>
  ) : (
    <Message tone="warning">Insufficient balance. Please top up your wallet.</Message>
  );
}
