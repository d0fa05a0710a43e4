import { type ReactElement, useContext } from "react";
import { describeFee } from "#values/card-fee";
import type { FormValues } from "../forms/failure";
import { SubmitButton } from "../forms/form";
import { FormContext } from "../forms/form-context";
import { useShopper } from "../layout/use-shopper";
import type { ShelfProduct } from "./product-card";

type Props = Pick<ShelfProduct, "offers"> & {
  /** The `step` that the wallet's button sends. The other adds `-card` to it. */
  step: string;
  ready: (values: FormValues) => boolean;
};

/** The buttons that lead to the confirm step. The card is the main one when the wallet is short. */
export function MethodChoice({ offers, step, ready }: Props): ReactElement {
  const { balancePesewas, mayPayByCard, cardFeeBasisPoints } = useShopper();
  const { current } = useContext(FormContext);
  const pricePesewas =
    offers.find(({ offer }) => offer === current?.offer)?.pricePesewas ??
    Math.min(...offers.map((offer) => offer.pricePesewas));
  const isCardMain = mayPayByCard && pricePesewas > balancePesewas;
  return (
    <div className="flex flex-col gap-2">
      <SubmitButton name="step" value={step} ready={ready} variant={isCardMain ? "soft" : "primary"}>
        Pay with wallet
      </SubmitButton>
      {mayPayByCard && (
        <SubmitButton
          name="step"
          value={`${step}-card`}
          ready={ready}
          variant={isCardMain ? "primary" : "soft"}
        >
          <span className="leading-tight">
            Pay without wallet
            <span className="block text-xs font-normal">{`Mobile money or card, ${describeFee(cardFeeBasisPoints)}`}</span>
          </span>
        </SubmitButton>
      )}
    </div>
  );
}
