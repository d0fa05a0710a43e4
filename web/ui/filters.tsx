// The children of `ListControls`. `readListQuery` and `chosen` read what they put in the address.
import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { parseDays } from "#values/date-range";
import { capitalised } from "#values/text";
import { classNames } from "./class-names";
import { Field, Select } from "./field";

type FilterProps = {
  name: string;
  label: string;
  all: string;
  choices: readonly string[];
  /** For choices that the screen words differently. */
  labels?: Record<string, string>;
};

export function Filter({ name, label, all, choices, labels }: FilterProps): ReactElement {
  const value = useSearchParams()[0].get(name);
  return (
    <Select
      name={name}
      label={label}
      hideLabel
      defaultValue={value ?? ""}
      options={choices.map((choice) => [choice, labels?.[choice] ?? capitalised(choice)])}
      className={classNames("max-sm:grow max-sm:basis-32", !!value && "in-use")}
    >
      <option value="">{all}</option>
    </Select>
  );
}

export function DateFilters(): ReactElement {
  const [params] = useSearchParams();
  const days = parseDays({ from: params.get("from") ?? "", to: params.get("to") ?? "" });
  const isInUse = Boolean(params.get("from") || params.get("to"));
  const errorOf = (name: string) => (!days.ok && days.field === name ? { error: days.message } : {});
  const field = (name: string, label: string): ReactElement => (
    <Field
      name={name}
      label={label}
      type="date"
      defaultValue={params.get(name) ?? ""}
      className="min-w-0"
      {...errorOf(name)}
    />
  );
  return (
    <div className={classNames("grid grid-cols-2 gap-2 max-sm:basis-full", isInUse && "in-use")}>
      {field("from", "From")}
      {field("to", "To")}
    </div>
  );
}
