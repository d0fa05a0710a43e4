import type { ReactElement } from "react";

type Props = { count: string | null; className: string };

export function WaitingBadge({ count, className }: Props): ReactElement | null {
  if (!count) return null;
  return (
    <span
      className={`rounded-full bg-warning-soft px-1.5 text-xs leading-5 font-semibold text-warning ${className}`}
    >
      {count}
      <span className="sr-only"> waiting</span>
    </span>
  );
}
