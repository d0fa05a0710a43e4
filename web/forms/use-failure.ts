import { useActionData } from "@remix-run/react";
import { useEffect, useState } from "react";
import { useHydrated } from "../ui/use-hydrated";
import { type Failure, isFailure } from "./failure";

/** The refusals that a form has claimed, and whether that form still shows each. See `StrayRefusal`. */
export const isOnShow = new WeakMap<Failure, boolean>();

/**
 * The action's last refusal of the form with this intent, and a function that forgets it.
 * Remix drops an action's answer at each live update, so it is held here.
 */
export function useFailure(intent: string | undefined): [Failure | null, () => void] {
  const answer = useActionData();
  const hydrated = useHydrated();
  // An answer that is older than the form was meant for an earlier one, unless the server drew both.
  const [seen, setSeen] = useState(hydrated ? answer : undefined);
  const [failure, setFailure] = useState<Failure | null>(null);
  if (answer !== seen) {
    setSeen(answer);
    if (isFailure(answer) && answer.values.intent === intent) setFailure(answer);
  }
  // Claimed while drawing too, because the server runs no effects.
  if (failure) isOnShow.set(failure, true);
  useEffect(() => {
    if (!failure) return;
    return () => void isOnShow.set(failure, false);
  }, [failure]);
  return [failure, () => setFailure(null)];
}
