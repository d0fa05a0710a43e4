import type { DateRange } from "#domain/kernel";
import type { StatusFilter } from "#domain/selling/orders";
import { type Network, networks } from "#values/networks";
import { statusChoices } from "#values/outcomes";
import type { PageRequest } from "#values/page";
import { pageSize } from "../ui/list-address";

type Filters = DateRange & { search: string };

/** What `ListControls`, `DateFilters` and `Pager` put in the address.  */
export function readListQuery(url: URL, sizes: readonly number[]): PageRequest & Filters {
  const params = url.searchParams;
  return { ...readFilters(url), size: pageSize(params, sizes), cursor: params.get("cursor") || undefined };
}

/** Which rows a list holds, whatever its page. */
export function readFilters({ searchParams: params }: URL): Filters {
  return {
    search: params.get("q")?.trim() ?? "",
    from: params.get("from") || undefined,
    to: params.get("to") || undefined,
  };
}

export function readOrderFilters(
  url: URL,
): Filters & { status: StatusFilter | undefined; network: Network | undefined } {
  const status = chosen(url, "status", statusChoices);
  return {
    ...readFilters(url),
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
