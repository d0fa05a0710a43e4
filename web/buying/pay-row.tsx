import { type ReactElement, type ReactNode, useState } from "react";
import { formatCedis } from "#values/money";

type Props = { pricePesewas: number; back: ReactNode; children: ReactNode };

/**
 * The last row of a confirm step: Back, then the pay buttons. A tap aimed at the old price can land just
 * after a new one is drawn, so a price change disables the buttons until the buyer accepts it.
 */
export function PayRow({ pricePesewas, back, children }: Props): ReactElement {
  const [firstPesewas] = useState(pricePesewas);
  const [acceptedPesewas, setAcceptedPesewas] = useState<number | null>(pricePesewas);
  const isAccepted = acceptedPesewas === pricePesewas;
  return (
    <>
      {(!isAccepted || pricePesewas !== firstPesewas) && (
        <label className="flex min-h-12 items-center gap-3 rounded-xl bg-warning-soft px-3.5 text-sm font-semibold text-warning">
          <input
            type="checkbox"
            className="size-5 shrink-0 accent-accent"
            checked={isAccepted}
            onChange={({ target }) => setAcceptedPesewas(target.checked ? pricePesewas : null)}
          />
          {`I accept the new price of ${formatCedis(pricePesewas)}`}
        </label>
      )}
      <div className="mt-1 flex flex-wrap gap-3">
        {back}
        <fieldset disabled={!isAccepted} className="contents">
          {children}
        </fieldset>
      </div>
    </>
  );
}
