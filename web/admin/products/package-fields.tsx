import {
  type ChangeEvent,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  useRef,
  useState,
} from "react";
import { type AmountName, amountLabels, amountNames, parsePackage } from "#values/packages";
import type { Refusal } from "#values/result";
import { Button } from "../../ui/button";
import { AmountField, Field } from "../../ui/field";
import { CostWarning } from "./cost-warning";
import type { Row } from "./draft";

type Props = {
  row: Row;
  /** The product's rows, whose offers it must not repeat. */
  rows: Row[];
  doneLabel: string;
  takesFocus?: boolean;
  onChange: (row: Row) => void;
  onDone: () => void;
  children?: ReactNode;
};

export function PackageFields(props: Props): ReactElement {
  const { row, rows, doneLabel, takesFocus, onChange, onDone, children } = props;
  const [problem, setProblem] = useState<Refusal>();
  const box = useRef<HTMLDivElement>(null);

  function finish(): void {
    const terms = parsePackage(row, rows);
    setProblem(terms.ok ? undefined : terms);
    box.current?.querySelector<HTMLElement>(`[name=${terms.ok ? "offer" : terms.field}]`)?.focus();
    if (terms.ok) onDone();
  }

  const control = (name: "offer" | AmountName) => ({
    name,
    value: row[name],
    error: problem?.field === name ? problem.message : undefined,
    onChange({ target }: ChangeEvent<HTMLInputElement>): void {
      setProblem(undefined);
      onChange({ ...row, [name]: target.value });
    },
    // Enter would otherwise save the whole product.
    onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Enter") return;
      event.preventDefault();
      finish();
    },
  });

  return (
    <div ref={box} className="-mx-2 grid grid-cols-2 gap-3 rounded-xl bg-page p-3 md:grid-cols-5">
      <Field
        {...control("offer")}
        label="Offer"
        placeholder="2GB"
        autoComplete="off"
        autoFocus={takesFocus}
        className="max-md:col-span-2"
      />
      {amountNames.map((name) => (
        <AmountField
          key={name}
          {...control(name)}
          label={amountLabels[name]}
          prefix={undefined}
          placeholder={name === "cost" ? "Optional" : "0.00"}
          className="[&_label]:whitespace-nowrap"
        />
      ))}
      <CostWarning row={row} className="col-span-full" />
      <div className="col-span-full flex flex-wrap justify-end gap-2">
        {children}
        <Button variant="soft" size="small" className="max-sm:flex-1" onClick={finish}>
          {doneLabel}
        </Button>
      </div>
    </div>
  );
}
