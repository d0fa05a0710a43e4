import { useEffect } from "react";
import { useRefresh } from "../live/use-refresh";

/**
 * Marks these notifications read once they are drawn on a page that is in view. It is best effort: if the
 * request is lost they stay unread. The loader marks nothing, since it also runs for pages that nobody sees.
 */
export function useMarkSeen(ids: readonly number[], asOf: number): void {
  const refresh = useRefresh();
  const list = ids.join();

  useEffect(() => {
    if (list === "") return;
    function mark(): void {
      if (document.visibilityState === "hidden") return;
      const body = new URLSearchParams({ ids: list, asOf: String(asOf) });
      fetch("/home/notifications/seen", { method: "POST", body, keepalive: true, redirect: "manual" }).then(
        // Only a success may reload, or a failing request would be repeated without end.
        ({ ok }) => ok && refresh(),
        () => {},
      );
    }
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [list, asOf, refresh]);
}
