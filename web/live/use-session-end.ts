import { useLocation, useSubmit } from "@remix-run/react";
import { useEffect } from "react";

/** Signs out when the address ends in `#signout`. */
export function useSignOutHash(): void {
  const { hash } = useLocation();
  const submit = useSubmit();
  useEffect(() => {
    if (hash === "#signout") submit(null, { method: "post", action: "/sign-out", replace: true });
  }, [hash, submit]);
}

/** Signs the open page out at midnight. It takes the time left, since a phone's clock may be wrong. */
export function useSessionEnd(sessionEndsInMs: number): void {
  const submit = useSubmit();
  useEffect(() => {
    const endsAt = Date.now() + sessionEndsInMs;
    const signOut = () =>
      submit({ reason: "midnight" }, { method: "post", action: "/sign-out", replace: true });
    const timer = setTimeout(signOut, sessionEndsInMs);
    // Timers stand still while a phone sleeps.
    const onWake = () => Date.now() >= endsAt && signOut();
    document.addEventListener("visibilitychange", onWake);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", onWake);
    };
  }, [sessionEndsInMs, submit]);
}
