import type { ReactElement } from "react";

type Props = { name: string; label: string; hint?: string; defaultChecked: boolean };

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
