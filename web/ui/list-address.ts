import { useLocation } from "@remix-run/react";

const FILTERS = ["status", "level", "network", "from", "to"];
/** What says which rows a list shows. Every other parameter belongs to a dialog over it. */
const LIST_PARAMS = ["q", "size", "cursor", "lot", ...FILTERS];

type Place = { pathname: string; search: string };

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
