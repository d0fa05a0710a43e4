import { useRevalidator } from "@remix-run/react";
import { useCallback, useEffect, useRef } from "react";
import { isFetching, useHasArrived } from "../remix-internals/router-state";

/** Gathers a burst of requests into one reload, and is how often a waiting reload looks for its turn. */
const GATHER_MS = 250;

type Refresh = (afterMs?: number, isNeeded?: () => boolean) => void;

const always = (): boolean => true;

/**
 * Gives a function that reloads the open routes' data `afterMs` later, or once the page is in view and nothing
 * else is on its way. Remix's `revalidate` would restart a navigation, whose one-time message is then lost, and
 * drop an action's answer before it is drawn. Fields are uncontrolled, so a reload never disturbs typing.
 * Requests that wait together share the earliest one's reload, which is dropped if none `isNeeded` by then.
 */
export function useRefresh(): Refresh {
  const hasArrived = useHasArrived();
  const { revalidate } = useRevalidator();
  const request = useRef<Refresh>();

  useEffect(() => {
    const reasons = new Set<() => boolean>();
    let timer: number | undefined;
    let dueAt = Number.POSITIVE_INFINITY;

    function wait(ms: number): void {
      if (performance.now() + ms >= dueAt) return;
      clearTimeout(timer);
      dueAt = performance.now() + ms;
      timer = window.setTimeout(reload, ms);
    }

    function reload(): void {
      dueAt = Number.POSITIVE_INFINITY;
      if (document.visibilityState === "hidden") return;
      if (isFetching() || !hasArrived()) {
        wait(GATHER_MS);
        return;
      }
      const needs = [...reasons].map((isNeeded) => isNeeded());
      reasons.clear();
      if (needs.includes(true)) revalidate();
    }

    request.current = (afterMs = GATHER_MS, isNeeded = always) => {
      reasons.add(isNeeded);
      wait(Math.max(afterMs, 0));
    };
    const onShown = () => reasons.size > 0 && wait(0);
    document.addEventListener("visibilitychange", onShown);
    return () => {
      request.current = undefined;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", onShown);
    };
  }, [hasArrived, revalidate]);

  return useCallback((afterMs, isNeeded) => request.current?.(afterMs, isNeeded), []);
}
