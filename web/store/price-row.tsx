import { type ReactElement, useContext, useId } from "react";
import type { StorePackage } from "#domain/selling/stores";
import { formatCedis, plainCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { ok } from "#values/result";
import { type Margin, parseStorePrice, sellingPrice } from "#values/store-prices";
import { FormContext } from "../forms/form-context";
import { priceFieldName } from "./price-fields";
import { useTypedValues } from "./use-typed-values";

type Props = { network: string; item: StorePackage; margin: Margin | null; isClearing: boolean };

/** One bundle's cost, cap, price and profit. A `Field` would squeeze its error under the narrow input. */
export function PriceRow({ network, item, margin, isClearing }: Props): ReactElement {
  const { offer, ownPricePesewas, maxPricePesewas, pricePesewas, setPricePesewas } = item;
  const name = priceFieldName({ network, offer });
  const { errors, returned, current } = useContext(FormContext);
  const noteId = useId();
  // A price that the bounds have moved past shows as what it sells at, so that it does not block a save.
  const initial = returned[name] ?? (setPricePesewas === null ? "" : plainCedis(pricePesewas));
  const typed = useTypedValues()[name] ?? initial;
  const byMargin = sellingPrice(item, margin, null);
  const price = isClearing || typed.trim() === "" ? ok(byMargin) : parseStorePrice(typed, item);
  const profit = price.ok ? price.value - ownPricePesewas : null;
  // The shop's refusal comes first, since the bounds may have moved since this page was loaded.
  const refusal = typed === returned[name] && !isClearing ? errors[name] : undefined;
  const error = refusal ?? (price.ok ? undefined : price.message);
  const isOutOfBounds = setPricePesewas !== null && setPricePesewas !== pricePesewas;
  return (
    <li className="py-2.5">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="font-semibold wrap-anywhere">{offer}</p>
          <p className="text-xs text-muted">{`Cost ${plainCedis(ownPricePesewas)} · Cap ${plainCedis(maxPricePesewas)}`}</p>
          <p className={`text-xs font-semibold ${profit ? "text-success" : "text-muted"}`}>
            {profit === null ? "\u00a0" : `Profit ${formatCedis(profit)}`}
          </p>
        </div>
        <div className="w-24">
          <input
            name={name}
            aria-label={`Price of ${bundleName({ network, offer })}`}
            aria-invalid={error ? true : undefined}
            aria-describedby={error ? noteId : undefined}
            // biome-ignore lint/a11y/noAutofocus: without scripts, only this brings a refused price into view
            autoFocus={current === null && refusal !== undefined}
            inputMode="decimal"
            autoComplete="off"
            placeholder={plainCedis(byMargin)}
            defaultValue={initial}
            className={`control text-right ${isClearing ? "line-through" : ""}`}
          />
        </div>
      </div>
      {error ? (
        <p id={noteId} role={refusal && "alert"} className="mt-1.5 text-sm text-danger">
          {error}
        </p>
      ) : (
        isOutOfBounds && (
          <p className="mt-1.5 text-sm text-warning">
            {`You set ${formatCedis(setPricePesewas)}, which is now ${setPricePesewas < pricePesewas ? "under your cost" : "over the cap"}.`}
          </p>
        )
      )}
    </li>
  );
}
