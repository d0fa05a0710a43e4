import { useActionData } from "@remix-run/react";
import { Pencil } from "lucide-react";
import { type ReactElement, useContext, useState } from "react";
import type { Package, Product, RepricedPackage } from "#domain/selling/catalog";
import {
  type AmountName,
  amountColumns,
  amountLabels,
  amountNames,
  costWarning,
  parseAmount,
} from "#values/packages";
import { plural } from "#values/text";
import type { FormValues } from "../../forms/failure";
import { SubmitButton } from "../../forms/form";
import { FormContext } from "../../forms/form-context";
import { AmountField } from "../../ui/field";
import { Message } from "../../ui/message";
import { AmountChange } from "./amount-change";
import { CostWarning } from "./cost-warning";

/** `product` is null for a network that the shop does not sell yet. */
type Props = { network: string; product: Product | null; proposed: RepricedPackage[] };

/** The name of an amount's field, which is also how `parsePackages` names it in a refusal. */
export function amountField(index: number, name: AmountName): string {
  return `packages.${index}.${name}`;
}

/** Old and new amounts of each package. A row opens to be overridden, also without scripts. */
export function PricePreview({ network, product, proposed }: Props): ReactElement {
  const sent = useActionData<{ values?: FormValues }>()?.values;
  const [rows, setRows] = useState(() =>
    sent?.ifRevision === String(product?.revision ?? "") ? withOverrides(proposed, sent) : proposed,
  );
  const unprofitable = rows.filter((row) => costWarning(row)).length;
  return (
    <div className="flex flex-col gap-4">
      <input type="hidden" name="productId" value={product?.id ?? ""} />
      <input type="hidden" name="ifRevision" value={product?.revision ?? ""} />
      <ul className="divide-y divide-line">
        {rows.map((row, index) => {
          const old = product?.packages.find(({ id }) => id === row.id);
          const change = (changed: RepricedPackage): void =>
            setRows(rows.map((other) => (other === row ? changed : other)));
          return <PreviewRow key={row.offer} index={index} old={old} row={row} onChange={change} />;
        })}
      </ul>
      {unprofitable > 0 && (
        <Message tone="warning">{`${plural(unprofitable, "package")} would sell at or under cost.`}</Message>
      )}
      <SubmitButton
        name="press"
        value="save"
        className="sm:self-end"
      >{`Save ${network} prices`}</SubmitButton>
    </div>
  );
}

/** A page that is drawn without scripts starts from the amounts that were sent. */
function withOverrides(rows: RepricedPackage[], sent: FormValues): RepricedPackage[] {
  return rows.map((row, index) => ({
    ...row,
    ...Object.fromEntries(amountNames.map((name) => [name, sent[amountField(index, name)] ?? row[name]])),
  }));
}

type RowProps = {
  index: number;
  old: Package | undefined;
  row: RepricedPackage;
  onChange: (row: RepricedPackage) => void;
};

function PreviewRow({ index, old, row, onChange }: RowProps): ReactElement {
  const { errors } = useContext(FormContext);
  const isRefused = amountNames.some((name) => amountField(index, name) in errors);
  return (
    <li>
      <input type="hidden" name={`packages.${index}.id`} value={row.id} />
      <input type="hidden" name={`packages.${index}.offer`} value={row.offer} />
      <details open={isRefused}>
        <summary className="block cursor-pointer py-3">
          <span className="flex items-center justify-between gap-3 font-semibold wrap-anywhere">
            <span>
              {row.offer} {!old && <span className="text-xs text-accent">New</span>}
            </span>
            <span className="link flex shrink-0 items-center gap-1 text-sm">
              <Pencil size={14} />
              Override
            </span>
          </span>
          <span className="mt-1 grid grid-cols-2 gap-x-3 gap-y-1 text-sm md:grid-cols-4">
            {amountNames.map((name) => {
              const [before, after] = [old?.[amountColumns[name]] ?? 0, parseAmount(row, name)];
              return (
                <AmountChange key={name} name={name} before={before} after={after.ok ? after.value : null} />
              );
            })}
          </span>
          <CostWarning row={row} className="mt-1" />
        </summary>
        <div className="grid grid-cols-2 gap-3 pb-4 md:grid-cols-4">
          {amountNames.map((name) => (
            <AmountField
              key={name}
              name={amountField(index, name)}
              label={amountLabels[name]}
              aria-label={`${row.offer} ${amountLabels[name]}`}
              prefix={undefined}
              value={row[name]}
              onChange={({ target }) => onChange({ ...row, [name]: target.value })}
              check={(typed) => parseAmount({ ...row, [name]: typed }, name)}
              className="[&_label]:whitespace-nowrap"
            />
          ))}
        </div>
      </details>
    </li>
  );
}
