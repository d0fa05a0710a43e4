import { createContext, type ReactElement, useContext } from "react";
import type { RouteRange } from "#domain/fulfilment/costs";
import type { TypedPackage } from "#values/packages";
import { sizeOfOffer } from "#values/sizes";
import { cleanLine } from "#values/text";
import { classNames } from "../../ui/class-names";
import { Message } from "../../ui/message";

const onlyAtALoss = "sold only by a backup that charges more than some buyers pay";

/** What the suppliers of the network being edited sell, if that is known. */
export const RangeContext = createContext<RouteRange | undefined>(undefined);

/** For each network, the bundles on sale that no supplier on its route would be sent. */
export function UnsoldWarnings({ ranges }: { ranges: RouteRange[] }): ReactElement[] {
  return ranges.flatMap(describeGaps).map((warning) => (
    <Message key={warning} tone="warning" className="mb-4 wrap-anywhere">
      {warning}
    </Message>
  ));
}

function describeGaps({ network, supplierLabels, unsold, tooDear }: RouteRange): string[] {
  const gaps: [string[], string][] = [
    [unsold, `not sold by ${supplierLabels.join(" or ")}`],
    [tooDear, onlyAtALoss],
  ];
  return gaps
    .filter(([offers]) => offers.length > 0)
    .map(
      ([offers, why]) =>
        `${network} ${offers.join(", ")} ${offers.length > 1 ? "are" : "is"} ${why}, so you deliver those orders by hand.`,
    );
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
  if (!range || !offer || row.onSale === false) return null;
  const isSold = range.sizesMb.includes(sizeOfOffer(offer) ?? 0);
  if (isSold && !range.tooDear.includes(offer)) return null;
  return (
    <span className={classNames("block text-sm font-medium text-warning", className)}>
      {isSold
        ? `As last saved, it is ${onlyAtALoss}, so you deliver those orders by hand.`
        : `Not sold by ${range.supplierLabels.join(" or ")}, so you deliver its orders by hand.`}
    </span>
  );
}
