import type { DateRange } from "#domain/kernel";
import { type Period, type PeriodName, periodsAt } from "#values/periods";
import type { Result } from "#values/result";
import { type Failure, toFailure } from "../forms/failure";
import { readFilters } from "../http/list-query.server";
import { valueOrErrorPage } from "../http/refusal.server";
import type { Visit } from "../http/route.server";

export type PeriodReport<Report> = {
  report: Report | null;
  /** Why the dates were refused. */
  failure: Failure | null;
  presets: Record<PeriodName, Period>;
};

/** Loads the report for the URL's `from` and `to`. A bad date shows in the form, not as an error page. */
export async function loadForPeriod<Report>(
  { shop, url }: Visit,
  load: (range: DateRange) => Promise<Result<Report>>,
): Promise<PeriodReport<Report>> {
  const { from = "", to = "" } = readFilters(url);
  const report = await load({ from, to });
  const presets = periodsAt(shop.now());
  if (!report.ok && report.field) return { report: null, failure: toFailure(report, { from, to }), presets };
  return { report: valueOrErrorPage(report), failure: null, presets };
}
