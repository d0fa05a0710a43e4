import { type ComponentProps, type ReactElement, useState } from "react";
import type { Product } from "#domain/selling/catalog";
import { Confirm } from "../../ui/confirm";
import { Select } from "../../ui/field";
import { useHydrated } from "../../ui/use-hydrated";

/** The status of a saved product. A change is saved as soon as it is confirmed, separately from other edits. */
export function StatusChoice({ product }: { product: Product }): ReactElement {
  const [wanted, setWanted] = useState<string | null>(null);
  if (wanted === product.status) setWanted(null);
  return (
    <div>
      <StatusSelect
        value={product.status}
        disabled={!useHydrated()}
        onChange={({ target }) => setWanted(target.value)}
      />
      {wanted && (
        <Confirm
          title={product.network}
          intent="status"
          values={{ id: product.id, status: wanted }}
          close={() => setWanted(null)}
          confirmLabel={`Mark as ${wanted}`}
          danger={wanted !== "available"}
        >
          <p>{`Are you sure you want to mark this product as ${wanted}?`}</p>
        </Confirm>
      )}
    </div>
  );
}

export function StatusSelect(props: ComponentProps<"select">): ReactElement {
  return (
    <Select {...props} name="status" label="Status">
      <option value="available">Available</option>
      <option value="out of stock">Out of stock</option>
    </Select>
  );
}
