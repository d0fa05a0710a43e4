import { untilReached } from "./connection";

/**
 * Remix reloads the page when the next screen's script will not load, which offline ends on the
 * browser's own error page. This holds the reload back, and opens that screen once the shop answers.
 * It asks the router itself, since the script can fail before React has heard of the navigation.
 */
export function holdReloadsUntilReachable(): void {
  const { navigation } = window as { navigation?: EventTarget };
  navigation?.addEventListener("navigate", (event) => {
    if (!("navigationType" in event) || event.navigationType !== "reload") return;
    const router = window.__remixRouter;
    const target = router?.state.navigation.location;
    if (!target) return;
    event.preventDefault();

    const movedOn = new AbortController();
    const { signal } = movedOn;
    const unsubscribe = router.subscribe((state) => {
      if (state.navigation.location?.key !== target.key) movedOn.abort();
    });
    untilReached(() => fetch("/api/health", { signal }), signal)
      .then(
        () => window.location.assign(router.createHref(target)),
        () => "The user went elsewhere.",
      )
      .finally(unsubscribe);
  });
}
