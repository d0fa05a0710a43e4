import type { ReactElement } from "react";
import { plainCedis } from "#values/money";
import { type AmountName, amountLabels } from "#values/packages";

/** In pesewas. Zero is an amount that is not set, and null one that cannot be read. */
type Props = { name: AmountName; before: number; after: number | null };

export function AmountChange({ name, before, after }: Props): ReactElement {
  const isSame = after === before;
  return (
    <span>
      <span className="block text-xs text-muted">{amountLabels[name]}</span>
      {!isSame && before > 0 && <span className="text-muted">{plainCedis(before)} → </span>}
      {after === null ? (
        <span className="font-semibold text-danger">Not valid</span>
      ) : (
        <span className={isSame ? undefined : "font-semibold"}>
          {after > 0 ? plainCedis(after) : "Not set"}
        </span>
      )}
    </span>
  );
}
