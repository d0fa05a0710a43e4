import { Pencil } from "lucide-react";
import type { ReactElement } from "react";
import { formatCedis } from "#values/money";
import { amountLabels, amountNames, parseAmount } from "#values/packages";
import { Button } from "../../ui/button";
import { CostWarning } from "./cost-warning";
import type { Row } from "./draft";
import { UnsoldRowWarning } from "./unsold-warning";

type Props = {
  row: Row;
  index: number;
  /** True for the row whose fields have just closed, so that the keyboard stays in the list. */
  takesFocus: boolean;
  onSwitch: (onSale: boolean) => void;
  onEdit: () => void;
};

export function PackageSummary({ row, index, takesFocus, onSwitch, onEdit }: Props): ReactElement {
  return (
    <div className="flex flex-wrap items-center gap-x-2">
      <p className="min-w-0 flex-1 font-semibold wrap-anywhere">
        <span className="mr-2 text-xs font-normal text-muted">{index + 1}</span>
        {row.offer}
      </p>
      <dl className="grid w-full grid-cols-2 gap-x-2 gap-y-1 text-sm max-md:order-1 md:w-7/12 md:grid-cols-4 md:text-right">
        {amountNames.map((name) => {
          const pesewas = parseAmount(row, name);
          return (
            <div key={name} className="wrap-anywhere">
              <dt className="text-xs text-muted">{amountLabels[name]}</dt>
              <dd>
                {(pesewas.ok && pesewas.value > 0 ? formatCedis(pesewas.value) : row[name]) || "Not set"}
              </dd>
            </div>
          );
        })}
      </dl>
      <label className="flex min-h-11 items-center gap-2 text-sm text-muted md:ml-4">
        <input
          type="checkbox"
          className="size-5"
          aria-label={`On sale: ${row.offer}`}
          checked={row.onSale}
          onChange={({ target }) => onSwitch(target.checked)}
        />
        On sale
      </label>
      <Button
        variant="quiet"
        size="icon"
        aria-label={`Edit ${row.offer}`}
        autoFocus={takesFocus}
        onClick={onEdit}
      >
        <Pencil size={18} />
      </Button>
      <CostWarning row={row} className="order-2 w-full" />
      <UnsoldRowWarning row={row} className="order-2 w-full" />
    </div>
  );
}
