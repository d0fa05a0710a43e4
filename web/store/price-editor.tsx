import type { ReactElement } from "react";
import type { SavedStore } from "#domain/selling/stores";
import { NetworkName } from "../buying/network-look";
import { SubmitButton } from "../forms/form";
import { Card } from "../ui/card";
import { KeptCheckbox } from "../ui/checkbox";
import { MarginField, useTypedMargin } from "./margin-field";
import { priceFieldName } from "./price-fields";
import { PriceRow } from "./price-row";
import { StoreForm } from "./store-form";
import { useTypedValues } from "./use-typed-values";

export function PriceEditor(props: SavedStore): ReactElement {
  const { store, products, maxMarkupPercent } = props;
  const fields = products.flatMap(({ network, packages }) =>
    packages.map(({ offer }) => priceFieldName({ network, offer })),
  );
  const hasSetPrices = products.some(({ packages }) =>
    packages.some((item) => item.setPricePesewas !== null),
  );
  return (
    <StoreForm
      aria-label="Selling prices"
      intent="prices"
      revision={store.revision}
      fields={["margin", ...fields]}
    >
      <Card>
        <MarginField
          margin={store.margin}
          maxMarkupPercent={maxMarkupPercent}
          hint="It is added to your cost for each bundle that you leave empty below. A percentage rounds up to 10 pesewas. With no margin, those sell at the Customer price."
        />
        {hasSetPrices && <KeptCheckbox name="clearsPrices" label="Clear the prices that I set one by one" />}
        <SaveButton />
      </Card>
      <PriceLists {...props} />
    </StoreForm>
  );
}

function PriceLists({ store, products, maxMarkupPercent }: SavedStore): ReactElement {
  const typed = useTypedMargin({ margin: store.margin, maxMarkupPercent });
  const margin = typed.ok ? typed.value : store.margin;
  const isClearing = "clearsPrices" in useTypedValues();
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
      {products
        .filter(({ packages }) => packages.length > 0)
        .map(({ network, packages }) => (
          <Card key={network}>
            <h2 className="font-semibold">
              <NetworkName network={network} />
            </h2>
            <ul className="divide-y divide-line">
              {packages.map((item) => (
                <PriceRow
                  key={item.id}
                  network={network}
                  item={item}
                  margin={margin}
                  isClearing={isClearing}
                />
              ))}
            </ul>
            <SaveButton />
          </Card>
        ))}
    </div>
  );
}

/** Each card has one, and each saves the whole form. One that floated would cover the price being typed. */
function SaveButton(): ReactElement {
  return <SubmitButton className="mt-3 w-full">Save prices</SubmitButton>;
}
