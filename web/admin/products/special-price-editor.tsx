import { type ReactElement, useContext } from "react";
import type { UserPackage } from "#domain/selling/catalog";
import { groupBy } from "#values/group-by";
import { parseCedis, plainCedis } from "#values/money";
import { bundleName } from "#values/networks";
import { specialPriceWarning } from "#values/packages";
import { Form } from "../../forms/form";
import { FormContext } from "../../forms/form-context";
import { priceFieldName } from "../../store/price-fields";
import { Card } from "../../ui/card";
import { AmountField } from "../../ui/field";
import { SaveBar } from "../settings/save-bar";
import { LeaveGuard } from "./leave-guard";

type Props = { packages: UserPackage[]; level: string; version: string };

/** A field for each package. One that is left empty sells at the level's price. */
export function SpecialPriceEditor({ packages, level, version }: Props): ReactElement {
  return (
    <Form intent="save" values={{ ifVersion: version }} fields={packages.map(priceFieldName)}>
      {[...groupBy(packages, ({ network }) => network)].map(([network, own]) => (
        <Card key={network} title={`${network}, in GH₵`}>
          <ul className="-my-2 divide-y divide-line">
            {own.map((item) => (
              <PriceRow key={item.id} item={item} level={level} />
            ))}
          </ul>
        </Card>
      ))}
      <Save packages={packages} />
    </Form>
  );
}

function Save({ packages }: Pick<Props, "packages">): ReactElement {
  const { current } = useContext(FormContext);
  const isDirty = current !== null && packages.some((item) => isEdited(item, current[priceFieldName(item)]));
  return (
    <>
      <SaveBar isDirty={isDirty} label="Save special prices" />
      <LeaveGuard isDirty={isDirty} />
    </>
  );
}

function isEdited({ specialPricePesewas }: UserPackage, typed = ""): boolean {
  if (typed.trim() === "") return specialPricePesewas !== null;
  const price = parseCedis(typed);
  return !price.ok || price.value !== specialPricePesewas;
}

function PriceRow({ item, level }: { item: UserPackage; level: string }): ReactElement {
  const name = priceFieldName(item);
  const { current, errors } = useContext(FormContext);
  const saved = item.specialPricePesewas === null ? "" : plainCedis(item.specialPricePesewas);
  const typed = parseCedis(current?.[name] ?? saved);
  const warning = typed.ok && specialPriceWarning(typed.value, item);
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 py-2">
      <div className="min-w-0 flex-1">
        <p className="font-semibold wrap-anywhere">{item.offer}</p>
        <p className="text-xs text-muted">
          {level} {plainCedis(item.levelPricePesewas)}
          {item.costPesewas > 0 && ` · cost ${plainCedis(item.costPesewas)}`}
          {!item.isOnSale && " · not on sale"}
        </p>
      </div>
      <AmountField
        name={name}
        label={`Special price of ${bundleName(item)}`}
        hideLabel
        prefix={undefined}
        placeholder="None"
        defaultValue={saved}
        className={name in errors ? "w-full" : "w-24"}
      />
      {warning && <p className="w-full text-sm font-medium text-warning">{warning}</p>}
    </li>
  );
}
