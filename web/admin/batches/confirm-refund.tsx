import { type ReactElement, useContext, useState } from "react";
import type { ShownBatchItem } from "#domain/fulfilment/batches";
import { describeRefundQuote, type RefundQuote } from "#values/refund-quote";
import { whereThePriceGoes } from "#values/refunds";
import { plural } from "#values/text";
import { SubmitButton } from "../../forms/form";
import { FormContext } from "../../forms/form-context";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Message } from "../../ui/message";
import { useHydrated } from "../../ui/use-hydrated";

type Props = {
  quote: RefundQuote;
  /** The ticked orders. */
  items: (ShownBatchItem & { doubt?: string })[];
  close: () => void;
};

/** As many as fit on a phone above the buttons. */
const MAX_ITEMS_SHOWN = 5;

/** Confirms a refund. It goes inside the form with the checkboxes, and adds the quote to what is sent. */
export function ConfirmRefund({ quote, items, close }: Props): ReactElement | null {
  const isHydrated = useHydrated();
  // The quote arrives before the form has finished sending, and until then its buttons ignore taps.
  const { pending } = useContext(FormContext);
  const [isReady, setReady] = useState(false);
  if (!pending && !isReady) setReady(true);
  if (!isReady) return null;

  const doubted = items.filter(({ doubt }) => doubt).length;
  const unshown = items.length - MAX_ITEMS_SHOWN;
  return (
    <Dialog title="Refund the buyers?" close={close} dismissible={isHydrated}>
      <div className="flex flex-col gap-4">
        <input type="hidden" name="count" value={quote.count} />
        {quote.totalPesewas !== null && (
          <input type="hidden" name="totalPesewas" value={quote.totalPesewas} />
        )}
        <ul className="text-sm wrap-anywhere">
          {items.slice(0, MAX_ITEMS_SHOWN).map(({ reference, receiver, offer, username }) => (
            <li key={reference} className="py-0.5">
              <span className="font-medium">{`${receiver} ${offer}`}</span>
              <span className="text-muted">{` by ${username}`}</span>
            </li>
          ))}
          {unshown > 0 && <li className="py-0.5">{`And ${unshown.toLocaleString("en")} more.`}</li>}
        </ul>
        {doubted > 0 && (
          <Message tone="warning">{`You ticked ${plural(doubted, "order")} that the report does not clearly call failed.`}</Message>
        )}
        <p className="text-sm text-muted">{`${whereThePriceGoes} This is final.`}</p>
        <div className="flex flex-col-reverse gap-3">
          {/* Without scripts this submits the form, which redraws the page with the same ticks. */}
          <Button
            type="submit"
            variant="secondary"
            onClick={(event) => {
              event.preventDefault();
              close();
            }}
          >
            Cancel
          </Button>
          <SubmitButton
            name="remedy"
            value="confirmed_refund"
            variant="danger"
            className="py-2"
            // The second half of a double tap on "Refund the buyers" can land here.
            onClick={(event) => event.detail > 1 && event.preventDefault()}
          >
            {`Refund ${describeRefundQuote(quote)}`}
          </SubmitButton>
        </div>
      </div>
    </Dialog>
  );
}
