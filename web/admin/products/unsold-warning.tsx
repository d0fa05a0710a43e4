import { createContext, type ReactElement, useContext } from "react";
import type { RouteRange } from "#domain/fulfilment/costs";
import type { TypedPackage } from "#values/packages";
import { sizeOfOffer } from "#values/sizes";
import { cleanLine } from "#values/text";
import { classNames } from "../../ui/class-names";
import { Message } from "../../ui/message";

/** What the suppliers of the network being edited sell, if that is known. */
export const RangeContext = createContext<RouteRange | undefined>(undefined);

/** For each network, the bundles on sale that no supplier on its route sells. */
export function UnsoldWarnings({ ranges }: { ranges: RouteRange[] }): ReactElement[] {
  return ranges
    .filter(({ unsold }) => unsold.length > 0)
    .map(({ network, supplierLabels, unsold }) => (
      <Message key={network} tone="warning" className="mb-4 wrap-anywhere">
        {`${network} ${unsold.join(", ")} ${unsold.length > 1 ? "are" : "is"} not sold by ${supplierLabels.join(" or ")}, so you deliver those orders by hand.`}
      </Message>
    ));
}

/** The same for a package in the editor, saved or not. */
export function UnsoldRowWarning({
  row,
  className,
}: {
  row: TypedPackage;
  className: string;
}): ReactElement | null {
  const range = useContext(RangeContext);
  const offer = cleanLine(row.offer);
  if (!range || !offer || row.onSale === false || range.sizesMb.includes(sizeOfOffer(offer) ?? 0))
    return null;
  return (
    <span className={classNames("block text-sm font-medium text-warning", className)}>
      {`Not sold by ${range.supplierLabels.join(" or ")}, so you deliver its orders by hand.`}
    </span>
  );
}
