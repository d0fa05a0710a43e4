import type { DateRange } from "#domain/core/date-range";
import type { PageRequest } from "#values/page";

const DEFAULT_SIZE = 10;

/** What `ListControls`, `DateFilters` and `Pager` put in the address. A size that is not offered becomes the default. */
export function readListQuery(
  request: Request,
  sizes: readonly number[],
): PageRequest & DateRange & { search: string } {
  const params = new URL(request.url).searchParams;
  return {
    search: params.get("q")?.trim() ?? "",
    size: sizes.find((size) => String(size) === params.get("size")) ?? DEFAULT_SIZE,
    cursor: params.get("cursor") || undefined,
    from: params.get("from") || undefined,
    to: params.get("to") || undefined,
  };
}
