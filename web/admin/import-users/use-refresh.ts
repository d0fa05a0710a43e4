import { useNavigation, useRevalidator } from "@remix-run/react";
import { useEffect } from "react";

/** Loads the page's data again after each wait, for as long as one is given. */
export function useRefresh(waitMs: number | null): void {
  const { revalidate, state } = useRevalidator();
  const isIdle = useNavigation().state === "idle" && state === "idle";
  useEffect(() => {
    if (waitMs === null || !isIdle) return;
    const timer = setTimeout(revalidate, waitMs);
    return () => clearTimeout(timer);
  }, [waitMs, isIdle, revalidate]);
}
