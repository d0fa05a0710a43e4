import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import type { Quote } from "#domain/selling/orders";
import { cardFee, formatRate, withCardFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { recheckMs } from "#values/number-check";
import { formatPhone } from "#values/phone";
import { AddToCart } from "../cart/add-to-cart";
import { Form } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { useRefresh } from "../live/use-refresh";
import { ButtonLink } from "../ui/button";
import { Fact, Facts, MoneyFact } from "../ui/facts";
import { Message } from "../ui/message";
import { Money } from "../ui/money";
import { ShelfDeliveryMessage } from "./delivery-message";
import { buyPath } from "./network-look";
import { feeNote, type Method, PayRow, useMethod } from "./pay-buttons";

type CheckedQuote = Quote & { isNewNumber?: boolean | null; isCheckingNumbers?: boolean };
type Props = { quote: CheckedQuote; wantsCard: boolean; idempotencyKey: string };

export function ConfirmStep({ quote, wantsCard, idempotencyKey }: Props): ReactElement {
  const { offer, receiver } = quote;
  const change = `${buyPath(quote.network, quote)}&${new URLSearchParams({ key: idempotencyKey })}`;
  const method = useMethod(quote, wantsCard);
  const refresh = useRefresh();
  useEffect(() => {
    if (quote.isCheckingNumbers) refresh(recheckMs);
  }, [quote, refresh]);
  return (
    <Form
      values={{ offer, receiver }}
      fields={["payerPhone"]}
      movesMoney
      replace
      className="flex flex-col gap-3"
    >
      <QuoteSummary
        quote={quote}
        method={method}
        caution="Check the number: a delivered bundle cannot be taken back."
      />
      <PayRow quote={quote} method={method}>
        <ButtonLink to={change} variant="secondary" replace preventScrollReset>
          Change
        </ButtonLink>
      </PayRow>
      <AddToCart quote={quote} />
    </Form>
  );
}

type SummaryProps = {
  quote: CheckedQuote;
  method: Method;
  caution: string;
  children?: ReactNode;
};

/** What is about to be bought, with any further facts as children. It sends the price shown as `total`. */
export function QuoteSummary({ quote, method, caution, children }: SummaryProps): ReactElement {
  const { receiver, pricePesewas, balanceAfterPesewas } = quote;
  const [firstPricePesewas] = useState(pricePesewas);
  const { cardFeeBasisPoints: rate } = useShopper();
  const isShort = balanceAfterPesewas < 0;
  const isCard = method === "card";
  const totalOf = (pesewas: number): number => (isCard ? withCardFee(pesewas, rate) : pesewas);
  return (
    <>
      <input type="hidden" name="total" value={plainCedis(pricePesewas)} />
      <Facts boxed>
        <Fact label="Receiver">
          <span className="text-xl">{formatPhone(receiver)}</span>
        </Fact>
        <Fact label="Bundle">{bundleName(quote)}</Fact>
        {children}
        {isCard && <MoneyFact label={`Fee (${formatRate(rate)})`} pesewas={cardFee(pricePesewas, rate)} />}
        <Fact label="Total">
          {firstPricePesewas !== pricePesewas && (
            <span className="mr-2 text-sm font-normal text-warning">{`was ${formatCedis(totalOf(firstPricePesewas))}`}</span>
          )}
          <Money pesewas={totalOf(pricePesewas)} />
        </Fact>
        {!isCard && (
          <MoneyFact label={isShort ? "Short by" : "Balance after"} pesewas={Math.abs(balanceAfterPesewas)} />
        )}
      </Facts>
      <ShelfDeliveryMessage network={quote.network} isNewNumber={quote.isNewNumber} />
      {quote.isCheckingNumbers && <p className="text-sm text-muted">Asking MTN about this number…</p>}
      {quote.note && <Message tone="info">{quote.note}</Message>}
      {quote.warnings.map((warning) => (
        <Message key={warning} tone="warning">
          {warning}
        </Message>
      ))}
      {isCard && (
        <Message tone="info">
          {isShort ? `Your wallet is short, but you can pay now. ${feeNote(rate)}` : feeNote(rate)}
        </Message>
      )}
      {isShort && !isCard ? (
        <Shortfall isEmpty={balanceAfterPesewas === -pricePesewas} />
      ) : (
        <p className="text-sm text-muted">{caution}</p>
      )}
    </>
  );
}

function Shortfall({ isEmpty }: { isEmpty: boolean }): ReactElement {
  return isEmpty ? (
    <Message tone="info">You need to topup your wallet before you can proceed with the purchase.</Message>
  ) : (
    <Message tone="warning">Insufficient balance. Please top up your wallet.</Message>
  );
}
