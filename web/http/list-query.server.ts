import type { DateRange } from "#domain/kernel";
import type { StatusFilter } from "#domain/selling/orders";
import { type Network, networks } from "#values/networks";
import { statusChoices } from "#values/outcomes";
import type { PageRequest } from "#values/page";

const DEFAULT_SIZE = 10;

type Filters = DateRange & { search: string };

/** What `ListControls`, `DateFilters` and `Pager` put in the address. A size that is not offered becomes the default. */
export function readListQuery(request: Request, sizes: readonly number[]): PageRequest & Filters {
  const params = new URL(request.url).searchParams;
  return {
    ...readFilters(request),
    size: sizes.find((size) => String(size) === params.get("size")) ?? DEFAULT_SIZE,
    cursor: params.get("cursor") || undefined,
  };
}

/** Which rows a list holds, whatever its page. */
export function readFilters(request: Request): Filters {
  const params = new URL(request.url).searchParams;
  return {
    search: params.get("q")?.trim() ?? "",
    from: params.get("from") || undefined,
    to: params.get("to") || undefined,
  };
}

export function readOrderFilters(
  request: Request,
): Filters & { status: StatusFilter | undefined; network: Network | undefined } {
  const url = new URL(request.url);
  const status = chosen(url, "status", statusChoices);
  return {
    ...readFilters(request),
    // Cancelled is a choice of its own.
    status: status === "rejected" ? "rejectedByShop" : status,
    network: chosen(url, "network", networks),
  };
}

/** The parameter's value, if it is one of the choices. */
export function chosen<Choice extends string>(
  url: URL,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  return choices.find((choice) => choice === url.searchParams.get(name));
}
