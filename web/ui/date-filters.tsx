import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { Field } from "./field";

/** `from` and `to` filters for `ListControls`. `readListQuery` reads them. */
export function DateFilters(): ReactElement {
  const [params] = useSearchParams();
  const field = (name: string, label: string): ReactElement => (
    <Field name={name} label={label} type="date" defaultValue={params.get(name) ?? ""} className="min-w-0" />
  );
  return (
    <div className="grid grid-cols-2 gap-2 max-sm:basis-full">
      {field("from", "From")}
      {field("to", "To")}
    </div>
  );
}
