import { type ReactElement, useState } from "react";
import { cardFee } from "#values/card-fee";
import { formatCedis, plainCedis } from "#values/money";
import { useShopper } from "../layout/use-shopper";

/**
 * A tap aimed at the old price or fee can land just after a new one is drawn, so the pay buttons wait until the
 * buyer accepts a change. The fields, for the form, ask that and send the fee that is shown.
 */
export function useAcceptedTerms(pricePesewas: number): [isAccepted: boolean, fields: ReactElement] {
  const feePesewas = cardFee(pricePesewas, useShopper().cardFeeBasisPoints);
  const terms = `${pricePesewas} ${feePesewas}`;
  const [first] = useState({ pricePesewas, terms });
  const [accepted, setAccepted] = useState<string | null>(terms);
  const isAccepted = accepted === terms;
  const isFee = pricePesewas === first.pricePesewas && terms !== first.terms;
  return [
    isAccepted,
    <>
      <input type="hidden" name="fee" value={plainCedis(feePesewas)} />
      {(!isAccepted || terms !== first.terms) && (
        <label className="flex min-h-12 items-center gap-3 rounded-xl bg-warning-soft px-3.5 text-sm font-semibold text-warning">
          <input
            type="checkbox"
            className="size-5 shrink-0 accent-accent"
            checked={isAccepted}
            onChange={({ target }) => setAccepted(target.checked ? terms : null)}
          />
          {`I accept the new ${isFee ? "fee" : "price"} of ${formatCedis(isFee ? feePesewas : pricePesewas)}`}
        </label>
      )}
    </>,
  ];
}
