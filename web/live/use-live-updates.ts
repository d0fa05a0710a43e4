import { useMatches } from "@remix-run/react";
import { useEffect, useRef } from "react";
import type { LiveEvent } from "#values/live";
import { useHasArrived } from "../router-state";
import { useRefresh } from "../use-refresh";
import { openSocket } from "./socket";

/** A route's `handle`: the events that make its loader's data stale, and how long to gather them. */
export type LiveHandle = { live: readonly LiveEvent[]; gatherMs?: number };

/** Reloads the open routes' data on the events that they name. A signed-in layout calls it once. */
export function useLiveUpdates(): void {
  const matches = useMatches();
  const handles = useRef<(LiveHandle | undefined)[]>([]);
  useEffect(() => {
    handles.current = matches.map(({ handle }) => handle as LiveHandle | undefined);
  }, [matches]);

  const refresh = useRefresh();
  const hasArrived = useHasArrived();
  useEffect(() => {
    const reload = () => refresh(handles.current.at(-1)?.gatherMs);
    const isWanted = (event: string) =>
      handles.current.some((handle) => handle?.live.some((one) => one === event));
    return openSocket({
      // During a navigation the event may matter to the page that is on its way.
      onEvent: (event) => (!hasArrived() || isWanted(event)) && reload(),
      onOpen: reload,
      onRepeatedFailure: reload,
      // The layout's guard then redirects to sign-in, unless the user has signed in anew.
      onSessionEnded: reload,
    });
  }, [refresh, hasArrived]);
}
