import { useSearchParams } from "@remix-run/react";

/** The query that hands the page to return to on to another screen of signing in. Empty when there is none. */
export function useReturnQuery(): string {
  const redirect = useSearchParams()[0].get("redirect");
  return redirect ? `?${new URLSearchParams({ redirect })}` : "";
}
