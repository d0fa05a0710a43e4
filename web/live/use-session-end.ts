import { useLocation, useSubmit } from "@remix-run/react";
import { useEffect } from "react";

const SIGN_OUT = { method: "post", action: "/sign-out", replace: true } as const;

/** Signs out when the address ends in `#signout`. */
export function useSignOutHash(): void {
  const { hash } = useLocation();
  const submit = useSubmit();
  useEffect(() => {
    if (hash === "#signout") submit({}, SIGN_OUT);
  }, [hash, submit]);
}

/** When the session ends, and how far off that is by the server's clock, since a phone's may be wrong. */
export type SessionEnd = { at: number; inMs: number };

/** Signs the open page out at midnight. A signed-in layout calls it once. */
export function useSessionEnd({ at, inMs }: SessionEnd): void {
  const submit = useSubmit();
  useEffect(() => {
    const deadline = Date.now() + inMs;
    const signOut = () => submit({ endedAt: at, page: location.pathname + location.search }, SIGN_OUT);
    const timer = setTimeout(signOut, inMs);
    // Timers stand still while a phone sleeps.
    const onWake = () => Date.now() >= deadline && signOut();
    document.addEventListener("visibilitychange", onWake);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", onWake);
    };
  }, [at, inMs, submit]);
}
