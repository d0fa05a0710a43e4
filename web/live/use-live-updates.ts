import type { SerializeFrom } from "@remix-run/cloudflare";
import { useMatches } from "@remix-run/react";
import { useEffect, useRef, useState } from "react";
import type { WaitingWork } from "#domain/office/dashboard";
import { type Area, refetchGapMs, type Topic } from "#values/live";
import { useHasArrived } from "../remix-internals/router-state";
import { openSocket, type Socket } from "./socket";
import { useRefresh } from "./use-refresh";

/** A route's `handle`: what makes its loader's data stale. */
export type LiveHandle<Loader = never> = {
  live?: readonly Topic[];
  /** On a page about one order, lot or user, its reference or id. Only its changes then count. */
  subject?: (data: SerializeFrom<Loader>) => string | undefined;
};

/**
 * Refetches the open routes' data when what they name changes: at once, or under a stream once in
 * `refetchGapMs`. A signed-in layout calls it once. It gives the admin area's counts as the socket last had them.
 */
export function useLiveUpdates(area: Area = "shop"): WaitingWork | undefined {
  const { topics, subject } = useShown();
  const shown = useRef(topics);
  const socket = useRef<Socket>();
  const [work, setWork] = useState<WaitingWork>();
  const refresh = useRefresh();
  const hasArrived = useHasArrived();

  useEffect(() => {
    shown.current = topics;
  }, [topics]);

  useEffect(() => {
    const changed = new Set<Topic>();
    let refetchedAt = Number.NEGATIVE_INFINITY;
    // Asked when the refetch is due, since by then another page may be open.
    function isStale(): boolean {
      const stale = shown.current.some((topic) => changed.has(topic));
      changed.clear();
      if (stale) refetchedAt = performance.now();
      return stale;
    }
    const catchUp = () => refresh();
    socket.current = openSocket(area, {
      onChange({ topics, isStream, work }) {
        setWork(work);
        // During a navigation a change may matter to the page that is on its way, which watches no subject yet.
        const wanted: Topic[] = hasArrived()
          ? topics.filter((topic) => shown.current.includes(topic))
          : [...topics, "subjectUpdated"];
        for (const topic of wanted) changed.add(topic);
        if (wanted.length > 0)
          refresh(isStream ? refetchedAt + refetchGapMs - performance.now() : 0, isStale);
      },
      onOpen: catchUp,
      onRepeatedFailure: catchUp,
      // The layout's guard then redirects to sign-in, unless the user has signed in anew.
      onSessionEnded: catchUp,
    });
    return socket.current.close;
  }, [area, refresh, hasArrived]);

  useEffect(() => socket.current?.watch(subject), [subject]);
  return work;
}

function useShown(): { topics: Topic[]; subject: string | undefined } {
  const routes = useMatches().map(({ handle, data }) => ({ ...(handle as LiveHandle), data: data as never }));
  const leaf = routes.at(-1);
  // A route whose loader failed has no data.
  const subject = leaf?.data && leaf.subject?.(leaf.data);
  const topics = routes.flatMap(({ live = [] }) => live);
  return { topics: subject ? [...topics, "subjectUpdated"] : topics, subject };
}
