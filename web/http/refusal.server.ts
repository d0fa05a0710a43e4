import { data } from "@remix-run/cloudflare";
import type { Page } from "#values/page";
import { type Refusal, type Result, refusalStatus } from "#values/result";

/** For a loader: the value, or else the error page with the refusal's status and message. */
export function valueOrErrorPage<T>(result: Result<T>): T {
  if (!result.ok) throw data(result.message, refusalStatus[result.code]);
  return result.value;
}

/** For a list with `DateFilters`. A mistake in its dates leaves it empty, and those fields say why. */
export function datedPageOrErrorPage<Row>(result: Result<Page<Row>>): Page<Row> {
  const isMisdated = !result.ok && (result.field === "from" || result.field === "to");
  return isMisdated ? { rows: [], next: null, previous: null } : valueOrErrorPage(result);
}

/** The refusal with what failed in front of why. */
export function headed(heading: string, refusal: Refusal): Refusal {
  return { ...refusal, message: `${heading} ${refusal.message}` };
}
