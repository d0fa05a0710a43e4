import type { ReactElement } from "react";
import type { Result } from "#values/result";
import { type Margin, parseMargin } from "#values/store-prices";
import { Field, Select } from "../ui/field";
import { useTypedValues } from "./use-typed-values";

type Props = { margin: Margin | null; maxMarkupPercent: number };

/** Sends `margin` and `marginUnit`. */
export function MarginField(props: Props & { hint: string }): ReactElement {
  const { margin, hint } = props;
  const typed = useTypedMargin(props);
  return (
    <div className="grid grid-cols-2 items-start gap-x-3">
      <Field
        name="margin"
        label="Your margin"
        inputMode="decimal"
        autoComplete="off"
        defaultValue={amountOf(margin)}
        error={typed.ok ? undefined : typed.message}
      />
      <Select
        name="marginUnit"
        label="In"
        defaultValue={margin?.unit}
        options={[
          ["percent", "Percent"],
          ["cedis", "Cedis"],
        ]}
      />
      <p className="col-span-full mt-1.5 text-sm text-muted">{hint}</p>
    </div>
  );
}

/** The margin that the form holds now. */
export function useTypedMargin({ margin, maxMarkupPercent }: Props): Result<Margin | null> {
  const typed = useTypedValues();
  const unit = typed.marginUnit ?? margin?.unit ?? "percent";
  return parseMargin({ unit, amount: typed.margin ?? amountOf(margin) }, maxMarkupPercent);
}

function amountOf(margin: Margin | null): string {
  return margin ? String(margin.hundredths / 100) : "";
}
