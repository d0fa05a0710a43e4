import { Link } from "@remix-run/react";
import type { ReactElement, ReactNode } from "react";
import { classNames } from "./class-names";
import { DateTime } from "./date-time";
import { Money } from "./money";

/** Labelled values, one a line, as on a receipt. */
export function Facts({ boxed, children }: { boxed?: boolean; children: ReactNode }): ReactElement {
  return (
    <dl className={classNames("divide-y divide-line", boxed && "rounded-2xl bg-page px-4")}>{children}</dl>
  );
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="flex min-h-11 items-center justify-between gap-4 py-2">
      <dt className="shrink-0 text-sm text-muted">{label}</dt>
      <dd className="flex min-w-0 items-center justify-end text-right font-semibold wrap-anywhere">
        {children}
      </dd>
    </div>
  );
}

export function MoneyFact({ label, pesewas }: { label: string; pesewas: number }): ReactElement {
  return (
    <Fact label={label}>
      <Money pesewas={pesewas} />
    </Fact>
  );
}

export function DateFact({ label, at }: { label: string; at: number }): ReactElement {
  return (
    <Fact label={label}>
      <DateTime at={at} />
    </Fact>
  );
}

export function LinkFact({ label, to, text }: { label: string; to: string; text: string }): ReactElement {
  return (
    <Fact label={label}>
      <Link to={to} className="link -my-2 py-2.5">
        {text}
      </Link>
    </Fact>
  );
}
