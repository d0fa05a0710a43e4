import { useCallback, useEffect, useRef } from "react";
import { useHasArrived } from "./router-state";

/** Gathers a burst of requests into one reload. */
const GATHER_MS = 250;

/**
 * Gives a function that reloads the open routes' data, `afterMs` later or once nothing else is on its
 * way. Remix's `revalidate` would restart a navigation, whose one-time message is then lost, and drop an
 * action's answer before it is drawn. Fields are uncontrolled, so a reload never disturbs typing.
 */
export function useRefresh(): (afterMs?: number) => void {
  const hasArrived = useHasArrived();
  const timer = useRef<number | undefined>(undefined);
  const isMounted = useRef(false);
  useEffect(() => {
    isMounted.current = true;
    return () => {
      isMounted.current = false;
    };
  }, []);

  return useCallback(
    function refresh(afterMs = GATHER_MS): void {
      timer.current ??= window.setTimeout(() => {
        timer.current = undefined;
        if (!isMounted.current) return;
        const router = window.__remixRouter;
        const { revalidation, fetchers } = router.state;
        const isLoading =
          revalidation !== "idle" || [...fetchers.values()].some(({ state }) => state !== "idle");
        if (isLoading || !hasArrived()) refresh(afterMs);
        else router.revalidate();
      }, afterMs);
    },
    [hasArrived],
  );
}
