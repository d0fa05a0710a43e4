import { ScrollRestoration, useLocation, useNavigation } from "@remix-run/react";
import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";

/** React warns of a layout effect on the server. */
const useBeforePaint = import.meta.env.SSR ? useEffect : useLayoutEffect;

/**
 * Restores the scroll position on navigation. Remix also scrolls back to where a live update began,
 * though the user may have scrolled on since, so this undoes that before it is painted.
 */
export function ScrollPosition({ nonce }: { nonce: string }): ReactElement {
  const { key } = useLocation();
  // Draws this with each state of the router, as `ScrollRestoration` is.
  useNavigation();
  const before = useRef<{ key: string; top: number }>();
  // The clean-up runs before `ScrollRestoration`'s effect, and the effect after it.
  useBeforePaint(() => {
    if (before.current?.key === key && before.current.top !== scrollY) scrollTo(0, before.current.top);
    return () => {
      before.current = { key, top: scrollY };
    };
  });
  return <ScrollRestoration nonce={nonce} />;
}
