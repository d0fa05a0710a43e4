import { type ReactElement, useState } from "react";
import { groupBy } from "#values/group-by";
import { formatCedis, sumOf } from "#values/money";
import { parsePhone } from "#values/phone";
import { offerKey } from "#values/sizes";
import { plural } from "#values/text";
import type { ShelfProduct } from "../buying/product-card";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CloseButton, Dialog } from "../ui/dialog";
import type { ViewRow } from "./cart-view";

/** What a row would cost if its doubt were set aside. Undefined unless a doubt is all that is wrong with it. */
export function priceIfKept(row: ViewRow, products: ShelfProduct[]): number | undefined {
  if (!row.doubt || !parsePhone(row.receiver ?? "").ok) return undefined;
  const offers = products.find(({ network }) => network === row.network)?.offers;
  return offers?.find(({ offer }) => offerKey(offer) === offerKey(row.offer ?? ""))?.pricePesewas;
}

const CHOICES = ["Remove", "Keep"] as const;
type Choice = (typeof CHOICES)[number];
export type Decide = (rows: ViewRow[], choice: Choice) => void;
type Props = { rows: ViewRow[]; products: ShelfProduct[]; busy: boolean; onDecide: Decide };

export function DecideOne({
  row,
  busy,
  onDecide,
}: { row: ViewRow } & Pick<Props, "busy" | "onDecide">): ReactElement {
  return (
    <div className="mt-2 grid grid-cols-2 gap-2">
      {CHOICES.map((choice) => (
        <Button
          key={choice}
          variant={choice === "Keep" ? "soft" : "softDanger"}
          size="small"
          disabled={busy}
          aria-label={`${choice} ${row.receiver}`}
          // The next row moves up into this one's place, where the second half of a double tap would land.
          onClick={({ detail }) => detail < 2 && onDecide([row], choice)}
        >
          {choice}
        </Button>
      ))}
    </div>
  );
}

/** Keeps or removes at once all the rows that are asked about for one reason. Neither can be undone, so it asks. */
export function DecideTogether({ rows, products, busy, onDecide }: Props): ReactElement {
  const [asking, setAsking] = useState<{ reason: string; choice: Choice }>();
  const groups = groupBy(rows, (row) => row.problem ?? "");
  const chosen = asking && groups.get(asking.reason);
  const close = (): void => setAsking(undefined);
  return (
    <>
      {[...groups].map(
        ([reason, same]) =>
          same.length > 1 && (
            <Card key={reason} className="grid grid-cols-2 gap-2">
              <p className="col-span-2 text-sm">
                <b>{`${plural(same.length, "row")}: `}</b>
                {reason}
              </p>
              {CHOICES.map((choice) => (
                <Button
                  key={choice}
                  variant="secondary"
                  size="small"
                  disabled={busy}
                  onClick={() => setAsking({ reason, choice })}
                >
                  {`${choice} all`}
                </Button>
              ))}
            </Card>
          ),
      )}
      {chosen && (
        <Dialog title={`${asking.choice} ${plural(chosen.length, "row")}?`} close={close}>
          <p className="mb-2 text-sm font-semibold text-warning">{asking.reason}</p>
          <p className="mb-4 text-sm">
            {asking.choice === "Keep"
              ? `They add ${formatCedis(sumOf(chosen, (row) => priceIfKept(row, products) ?? 0))} to what you pay. A delivered bundle cannot be taken back.`
              : "They leave the cart, and are not bought."}
          </p>
          <div className="flex gap-3">
            <CloseButton close={close} variant="secondary">
              Cancel
            </CloseButton>
            <Button
              variant={asking.choice === "Keep" ? "primary" : "danger"}
              className="flex-1"
              onClick={() => {
                close();
                onDecide(chosen, asking.choice);
              }}
            >
              {`${asking.choice} ${chosen.length.toLocaleString("en")}`}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
