import type { ReactElement } from "react";
import { formatDateTime } from "#values/dates";

export function DateTime({ at, className }: { at: number; className?: string }): ReactElement {
  return (
    <time dateTime={new Date(at).toISOString()} className={className}>
      {formatDateTime(at)}
    </time>
  );
}
