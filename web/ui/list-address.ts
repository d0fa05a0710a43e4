import { useLocation } from "@remix-run/react";

const FILTERS = ["status", "level", "network", "supplier", "from", "to"];
/** What says which rows a list shows. Every other parameter belongs to a dialog over it. */
const LIST_PARAMS = ["q", "size", "cursor", "lot", ...FILTERS];

/** The page sizes that a list offers. */
export const SHORT_PAGES = [5, 10, 20, 50];
export const LONG_PAGES = [10, 20, 50, 100];
const DEFAULT_SIZE = 10;

type Place = { pathname: string; search: string };

/** A size that is not offered becomes the default. */
export function pageSize(params: URLSearchParams, sizes: readonly number[]): number {
  return sizes.find((size) => String(size) === params.get("size")) ?? DEFAULT_SIZE;
}

export function hasFilter(params: URLSearchParams): boolean {
  return FILTERS.some((name) => params.get(name));
}

export function listParams({ search }: Place): [string, string][] {
  return [...new URLSearchParams(search)].filter(([name]) => LIST_PARAMS.includes(name));
}

/** The list as it is filtered now, with a dialog's parameters if any are given. */
export function listAddress(place: Place, dialog: Record<string, string> = {}): string {
  const query = new URLSearchParams([...listParams(place), ...Object.entries(dialog)]).toString();
  return query ? `${place.pathname}?${query}` : place.pathname;
}

export function useListAddress(dialog?: Record<string, string>): string {
  return listAddress(useLocation(), dialog);
}
