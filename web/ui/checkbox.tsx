import { type ComponentProps, type ReactElement, useContext } from "react";
import { FormContext } from "../forms/form-context";

type Props = { name: string; value?: string; label: string; hint?: string } & Pick<
  ComponentProps<"input">,
  "defaultChecked" | "onChange"
>;

export function Checkbox({ label, hint, ...input }: Props): ReactElement {
  return (
    <label className="flex min-h-11 items-center gap-3 py-1.5">
      <input type="checkbox" {...input} className="size-5 shrink-0" />
      <span className="font-medium">
        {label} {hint && <span className="block text-sm font-normal text-muted">{hint}</span>}
      </span>
    </label>
  );
}

/** Keeps its tick through a refusal when there are no scripts. */
export function KeptCheckbox({ defaultChecked, ...props }: Props): ReactElement {
  const { returned } = useContext(FormContext);
  const wasRefused = Object.keys(returned).length > 0;
  return <Checkbox {...props} defaultChecked={wasRefused ? props.name in returned : defaultChecked} />;
}
