import type { ReactElement } from "react";
import { costWarning, type TypedPackage } from "#values/packages";
import { classNames } from "../../ui/class-names";

type Props = { row: TypedPackage; className?: string };

export function CostWarning({ row, className }: Props): ReactElement | null {
  const warning = costWarning(row);
  if (!warning) return null;
  return <span className={classNames("block text-sm font-medium text-warning", className)}>{warning}</span>;
}
