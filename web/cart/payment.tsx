import { type ReactElement, useEffect, useMemo } from "react";
import { formatCedis, plainCedis } from "#values/money";
import { plural } from "#values/text";
import { DeliveryMessage } from "../buying/delivery-message";
import type { ShelfProduct } from "../buying/product-card";
import { Form, SubmitButton } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { Button, ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Fact, Facts } from "../ui/facts";
import { Message } from "../ui/message";
import { Money } from "../ui/money";
import { useHydrated } from "../ui/use-hydrated";
import { type CartView, packRows } from "./cart-view";
import type { CartRow } from "./stored-cart";

/** The id of the form with the paste box. Without scripts Pay sends that form, so an edit is never ignored. */
export const LIST_FORM = "list-form";

type Props = {
  view: CartView;
  products: ShelfProduct[];
  leftOut: string[];
  busy: boolean;
  isEditing: boolean;
  onPay: () => void;
};

/** The total against the balance, and the one button that pays for every row. */
export function Payment({ view, products, leftOut, busy, isEditing, onPay }: Props): ReactElement {
  const { rows, totalPesewas } = view;
  const afterPesewas = useShopper().balancePesewas - totalPesewas;
  const problems = rows.filter((row) => row.problem).length;
  // New numbers have a count of their own among the warnings.
  const warned = rows.filter((row) => !row.problem && row.warnings.length > (row.isNewNumber ? 1 : 0)).length;
  const isPayable = problems === 0;
  const isHydrated = useHydrated();
  const isTyped = !isHydrated && view.typed !== null;
  const payLabel = `Pay ${formatCedis(totalPesewas)}`;
  // Fixing the last problem brings Pay into view.
  useEffect(() => {
    if (isPayable) window.scrollTo(0, 0);
  }, [isPayable]);
  return (
    <Card className="flex flex-col gap-3 pt-2">
      <Facts>
        <Fact label="Bundles">{(rows.length - problems).toLocaleString("en")}</Fact>
        <Fact label="Total">
          <Money pesewas={totalPesewas} className="text-xl whitespace-nowrap" />
        </Fact>
        <Fact label={afterPesewas < 0 ? "Short by" : "Balance after"}>
          <Money pesewas={Math.abs(afterPesewas)} className={afterPesewas < 0 ? "text-danger" : undefined} />
        </Fact>
      </Facts>
      {view.refusal && <Message tone="danger">{view.refusal}</Message>}
      {[...new Set(leftOut), ...view.warnings].map((warning) => (
        <Message key={warning} tone="warning" className="wrap-anywhere">
          {warning}
        </Message>
      ))}
      {warned > 0 && <Message tone="warning">{`Warnings on ${plural(warned, "row")}.`}</Message>}
      {view.notes.map((note) => (
        <Message key={note} tone="info">
          {note}
        </Message>
      ))}
      {products
        .filter(({ network, delivery }) =>
          rows.some((row) => row.network === network && !(row.isNewNumber && delivery?.state === "usual")),
        )
        .map(({ network, delivery }) => (
          <DeliveryMessage key={network} notice={delivery} />
        ))}
      {isTyped && !isPayable && (
        <Message tone="info">
          Correct or delete those lines in your list or file, and check it again. To keep a doubtful row,
          write only its number, network and size.
        </Message>
      )}
      {!isPayable ? (
        <Button disabled>{`Fix ${plural(problems, "row")} to pay`}</Button>
      ) : isEditing ? (
        // Pay would buy the row as it was, and not as its editor shows it.
        <Button disabled>Save the row to pay</Button>
      ) : view.isClosed ? (
        <Form intent="check" encType="multipart/form-data" replace preventScrollReset>
          <CartFields cartKey={view.key} rows={rows} />
          <SubmitButton variant="secondary">Check if the shop is open</SubmitButton>
        </Form>
      ) : afterPesewas < 0 && !busy ? (
        <ButtonLink to="/home/topup">Top up wallet</ButtonLink>
      ) : isTyped ? (
        <Button type="submit" form={LIST_FORM} name="payKey" value={view.key}>
          {payLabel}
        </Button>
      ) : (
        <Form
          intent="pay"
          encType="multipart/form-data"
          replace
          // While a change is being priced, the rows and total here are the old ones.
          onSubmit={(event) => (busy ? event.preventDefault() : onPay())}
        >
          <CartFields cartKey={view.key} rows={rows} />
          <input type="hidden" name="total" value={plainCedis(totalPesewas)} />
          <SubmitButton aria-disabled={busy || undefined}>{payLabel}</SubmitButton>
        </Form>
      )}
      {/* Under the button, which must not move when this goes. */}
      {view.isCheckingNumbers && isHydrated && (
        <p className="text-sm text-muted">Asking MTN about the numbers…</p>
      )}
    </Card>
  );
}

type FieldsProps = { cartKey: string; rows: readonly CartRow[] };
export function CartFields({ cartKey, rows }: FieldsProps): ReactElement {
  const packed = useMemo(() => packRows(rows), [rows]);
  return (
    <>
      <input type="hidden" name="key" value={cartKey} />
      <input type="hidden" name="rows" value={packed} />
    </>
  );
}
