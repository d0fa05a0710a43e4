import { useSearchParams } from "@remix-run/react";

/** The `?redirect=` query to pass on to another sign-in screen. Empty when there is none. */
export function useReturnQuery(): string {
  const redirect = useSearchParams()[0].get("redirect");
  return redirect ? `?${new URLSearchParams({ redirect })}` : "";
}
