import { useLocation, useNavigation } from "@remix-run/react";
import { useCallback, useEffect, useRef } from "react";

// Remix draws its router's states in the background. A busy phone draws them late and skips some, so
// `useNavigation` alone cannot say what is happening now.

/** Gives a function that says whether the last navigation has ended and is on the screen. */
export function useHasArrived(): () => boolean {
  const { key } = useLocation();
  const isIdle = useNavigation().state === "idle";
  const drawnKey = useRef<string | null>(null);
  useEffect(() => {
    drawnKey.current = isIdle ? key : null;
  }, [key, isIdle]);
  return useCallback(() => {
    const { navigation, location } = window.__remixRouter.state;
    return navigation.state === "idle" && location.key === drawnKey.current;
  }, []);
}

/** Whether the open routes' data is being reloaded, or a fetcher is at work. */
export function isFetching(): boolean {
  const { revalidation, fetchers } = window.__remixRouter.state;
  return revalidation !== "idle" || [...fetchers.values()].some(({ state }) => state !== "idle");
}
