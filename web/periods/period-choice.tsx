import { useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import { nameOfPeriod, type Period, type PeriodName } from "#values/periods";
import { Form, SubmitButton } from "../forms/form";
import { ButtonLink } from "../ui/button";
import { Field } from "../ui/field";
import type { PeriodReport } from "./period.server";

const PRESETS: [PeriodName, string][] = [
  ["today", "Today"],
  ["thisWeek", "This week"],
  ["thisMonth", "This month"],
  ["lastMonth", "Last month"],
];

export function PeriodChoice({ report, failure, presets }: PeriodReport<{ period: Period }>): ReactElement {
  const { from, to } = report?.period ?? {};
  const [params] = useSearchParams();
  const shown = report && nameOfPeriod(report.period, presets, params.get("period"));
  return (
    <div className="mb-4 flex flex-wrap items-end justify-between gap-3">
      <nav aria-label="Period" className="grid grid-cols-2 gap-2 max-sm:w-full sm:grid-cols-4">
        {PRESETS.map(([name, label]) => {
          const isShown = name === shown;
          return (
            <ButtonLink
              key={name}
              to={`?${new URLSearchParams({ ...presets[name], period: name })}`}
              size="small"
              variant={isShown ? "primary" : "secondary"}
              aria-current={isShown ? "true" : undefined}
            >
              {label}
            </ButtonLink>
          );
        })}
      </nav>
      <Form
        key={`${from} ${to}`}
        method="get"
        failure={failure}
        className="grid grid-cols-2 items-end gap-2 *:[[role=alert]]:col-span-2 max-sm:w-full sm:flex sm:flex-wrap"
      >
        <Field name="from" label="From" type="date" defaultValue={from} className="min-w-0" />
        <Field name="to" label="To" type="date" defaultValue={to} className="min-w-0" />
        <SubmitButton variant="secondary" size="small" className="col-span-2">
          Show
        </SubmitButton>
      </Form>
    </div>
  );
}
