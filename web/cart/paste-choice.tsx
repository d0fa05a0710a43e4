import type { ReactElement } from "react";
import { plural } from "#values/text";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Message } from "../ui/message";
import { type CartChanges, type CartRow, MAX_ROWS, type StoredCart } from "./stored-cart";

type Props = { cart: StoredCart; busy: boolean; onChoose: (changes: CartChanges) => void };

/** Asked in place of Pay, since the rows in the cart may be a list that was given up days ago. */
export function PasteChoice({ cart, busy, onChoose }: Props): ReactElement {
  const { rows, leftOut = [], pasted = [], pastedLeftOut = [] } = cart;
  const both = [...rows, ...pasted];
  const choose = (chosen: CartRow[], itsLeftOut: string[]): void =>
    onChoose({ rows: chosen, leftOut: itsLeftOut, pasted: undefined, pastedLeftOut: undefined });
  return (
    <Card className="flex flex-col gap-3">
      <h2 className="font-semibold">Add or replace?</h2>
      <p className="text-sm">
        {`Your cart still has ${plural(rows.length, "row")} from before, not paid for. Your new list has ${plural(pasted.length, "row")}.`}
      </p>
      <Button disabled={busy} onClick={() => choose(pasted, pastedLeftOut)}>
        Replace with the new list
      </Button>
      {both.length > MAX_ROWS ? (
        <Message tone="warning">{`A cart holds at most ${plural(MAX_ROWS, "row")}, so it cannot take both.`}</Message>
      ) : (
        <Button
          variant="secondary"
          disabled={busy}
          onClick={() => choose(both, [...leftOut, ...pastedLeftOut])}
        >
          Add the new list
        </Button>
      )}
      <Button variant="quiet" size="small" disabled={busy} onClick={() => choose(rows, leftOut)}>
        Discard the new list
      </Button>
    </Card>
  );
}
