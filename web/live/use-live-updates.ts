import { useFetchers, useMatches, useNavigation, useRevalidator } from "@remix-run/react";
import { useEffect, useRef, useState } from "react";
import type { LiveEvent } from "#values/live";
import { openSocket } from "./socket";

/** A route's `handle`: the events that make its loader's data stale, and how long to gather them. */
export type LiveHandle = { live: readonly LiveEvent[]; gatherMs?: number };

/** Gathers a burst of events into one reload. */
const GATHER_MS = 250;

/** Reloads the open routes' data on the events that they name. A signed-in layout calls it once. */
export function useLiveUpdates(): void {
  const [stale, setStale] = useState(false);
  const matches = useMatches();
  const gatherMs = (matches.at(-1)?.handle as LiveHandle | undefined)?.gatherMs ?? GATHER_MS;
  const wanted = useRef<readonly string[]>([]);
  useEffect(() => {
    wanted.current = matches.flatMap(({ handle }) => (handle as Partial<LiveHandle> | undefined)?.live ?? []);
  }, [matches]);

  const { revalidate, state } = useRevalidator();
  const navigating = useNavigation().state !== "idle";
  const fetching = useFetchers().some((fetcher) => fetcher.state !== "idle");
  const busy = navigating || fetching || state !== "idle";
  const moving = useRef(false);
  useEffect(() => {
    moving.current = navigating;
  }, [navigating]);

  useEffect(() => {
    const markStale = () => setStale(true);
    return openSocket({
      // During a navigation the event may matter to the page that is on its way.
      onEvent: (event) => (moving.current || wanted.current.includes(event)) && markStale(),
      onOpen: markStale,
      onRepeatedFailure: markStale,
      // The layout's guard then redirects to sign-in, unless the user has signed in anew.
      onSessionEnded: markStale,
    });
  }, []);

  // Fields are uncontrolled, so a reload never disturbs typing. It waits for submits and navigations.
  useEffect(() => {
    if (!stale || busy) return;
    const timer = setTimeout(() => {
      setStale(false);
      revalidate();
    }, gatherMs);
    return () => clearTimeout(timer);
  }, [stale, busy, revalidate, gatherMs]);
}
