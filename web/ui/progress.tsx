import type { ReactElement } from "react";

export function Progress({ label, value, max }: { label: string; value: number; max: number }): ReactElement {
  return (
    <progress
      aria-label={label}
      className="mt-2 block h-2 w-full overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
      value={value}
      max={max}
    />
  );
}
